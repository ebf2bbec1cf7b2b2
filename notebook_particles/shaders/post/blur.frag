uniform sampler2D u_source;
uniform vec2 u_viewport;
uniform float u_pixel_ratio;
uniform float u_bloom_radius;
uniform vec2 u_spread;  // One standard deviation, as a share of the radius, along one axis.
varying vec2 v_uv;

// A Gaussian along one axis. Two of these, crossed, make a round one.
void main() {
    vec2 deviation = u_spread * u_bloom_radius * u_pixel_ratio / u_viewport;
    vec4 sum = vec4(0.0);
    for (int i = -6; i <= 6; i++) {
        float x = 0.45 * float(i);
        sum += exp(-0.5 * x * x) * vec4(texture2D(u_source, v_uv + x * deviation).rgb, 1.0);
    }
    gl_FragColor = sum / sum.a;
}

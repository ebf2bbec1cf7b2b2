uniform sampler2D u_source;
uniform vec2 u_viewport;
uniform float u_pixel_ratio;
uniform vec2 u_spread;  // One standard deviation, as a share of the radius, along one axis.
varying vec2 v_uv;

vec4 either_side(vec2 offset) {
    return texture2D(u_source, v_uv - offset) + texture2D(u_source, v_uv + offset);
}

// A Gaussian along one axis, sampled every 0.65 standard deviations. Two of these, crossed, make a round one.
void main() {
    vec2 gap = 0.65 * u_spread * bloom_radius() * u_pixel_ratio / u_viewport;
    gl_FragColor = 0.260 * texture2D(u_source, v_uv) + 0.210 * either_side(gap) + 0.112 * either_side(2.0 * gap)
        + 0.039 * either_side(3.0 * gap) + 0.009 * either_side(4.0 * gap);
}

uniform sampler2D u_near;
uniform sampler2D u_far;
varying vec2 v_uv;

// A tight halo and a wide one together fall off as glare does.
void main() {
    gl_FragColor = vec4(bloom_strength() * (0.6 * texture2D(u_near, v_uv).rgb + texture2D(u_far, v_uv).rgb), 0.0);
}

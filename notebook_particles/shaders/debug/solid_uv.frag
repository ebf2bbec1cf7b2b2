varying vec2 v_uv;

// Red is u, to the right, and green is v, upwards. They start again where the texture repeats.
void main() {
    vec2 repeats = step(0.501, abs(v_uv - 0.5));
    gl_FragColor = vec4(mix(v_uv, fract(v_uv), repeats), 0.25, 1.0);
}

// Red is u, to the right, and green is v, upwards.
void main() {
    vec2 at = in_sprite().xy, extent = in_sprite().zw;
    vec2 uv = clamp(0.5 + 0.5 * at / extent, 0.0, 1.0);
    gl_FragColor = vec4(uv, 0.25, 1.0) * clamp(inside(at, extent) + 0.5, 0.0, 1.0);
}

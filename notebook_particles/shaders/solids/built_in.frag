// A built-in sprite is computed, at the size that it has on screen.
vec3 texel(vec2 uv, float pixels) {
    float side = clamp(sqrt(pixels), 2.0, 4096.0);
    return vec3(built_in((uv - 0.5) * side, vec2(0.5 * side)));
}

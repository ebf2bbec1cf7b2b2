// A built-in sprite is computed, at the size that it has on screen.
vec4 texel(vec2 uv, float pixels) {
    float side = sqrt(clamp(pixels, 4.0, 1e7));
    return vec4(built_in((uv - 0.5) * side, vec2(0.5 * side)));
}

// Each built-in sprite gives its opacity `at` so many pixels from its centre; `extent` is half its size.
float glow(vec2 at, vec2 extent) {
    float squared = dot(at / extent, at / extent);
    float falloff = max(1.0 - squared, 0.0);
    return falloff * falloff / (1.0 + 4.0 * squared);
}

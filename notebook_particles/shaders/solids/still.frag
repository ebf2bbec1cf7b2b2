vec3 texel(vec2 uv, float pixels) {
    return image(0.0, uv, pixels);
}

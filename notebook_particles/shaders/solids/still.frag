vec4 texel(vec2 uv, float pixels) {
    return image(u_image.xy, uv, pixels);
}

uniform sampler2D u_atlas;
uniform float u_texels;  // In one image.

// The atlas is premultiplied, so a transparent texel is black. Its first row is the top, where v is 1.
vec3 look_up(float row, float level, vec2 uv) {
    vec4 cell = atlas_level(row, level);
    return texture2D(u_atlas, cell.xy + vec2(uv.x, 1.0 - uv.y) * cell.zw).rgb;
}

// An image that covers so many `pixels`, from the two nearest levels, so that it neither shimmers nor pops.
vec3 image(float row, vec2 uv, float pixels) {
    float level = clamp(0.5 * log2(u_texels / pixels), 0.0, 10.999);
    return mix(look_up(row, floor(level), uv), look_up(row, floor(level) + 1.0, uv), fract(level));
}

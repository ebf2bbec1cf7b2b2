uniform sampler2D u_atlas;
uniform vec4 u_image;  // The corner and size in the atlas of the image, or of a sheet's first frame.

// The atlas is premultiplied, so a transparent texel is black. Its first row is the top, where v is 1.
vec3 look_up(vec4 cell, vec2 uv) {
    return texture2D(u_atlas, (cell.xy + vec2(uv.x, 1.0 - uv.y) * cell.zw) * (1.0 / u_atlas_size)).rgb;
}

// An image that covers so many `pixels`, from the two nearest levels, so that it neither shimmers nor pops.
vec3 image(vec2 corner, vec2 uv, float pixels) {
    vec2 size = u_image.zw;
    float exact = 0.5 * log2(max(size.x * size.y / max(pixels, 1.0), 1.0));
    float level = floor(exact);
    float scale = exp2(-level);
    vec3 sharp = look_up(atlas_level(corner, size, level, scale), uv);
    vec3 soft = look_up(atlas_level(corner, size, level + 1.0, 0.5 * scale), uv);
    return mix(sharp, soft, exact - level);
}

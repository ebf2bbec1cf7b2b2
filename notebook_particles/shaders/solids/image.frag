uniform sampler2D u_atlas;
uniform vec4 u_image;  // The corner and size in the atlas of the image, or of a sheet's first frame.

// The atlas is premultiplied, so a transparent texel is black. Its first row is the top, where v is 1.
vec4 look_up(vec4 cell, vec2 uv) {
    return texture2D(u_atlas, (cell.xy + vec2(uv.x, 1.0 - uv.y) * cell.zw) * (1.0 / u_atlas_size));
}

// An image that covers so many `pixels`, from the two nearest levels, so that it neither shimmers nor pops.
vec4 image(vec2 corner, vec2 uv, float pixels) {
    vec2 size = u_image.zw;
    float room = min(max(pixels, 1.0) * (1.0 / (size.x * size.y)), 1.0);  // Pixels for each texel.
    // Find the last level that has a texel for each pixel. Where software draws, this beats log2() and exp2().
    float level = 0.0, scale = 1.0;
    float halvings = 8.0, factor = 256.0;
    for (int i = 0; i < 4; i++) {
        if (room * (factor * factor) <= 1.0) {
            room *= factor * factor;
            level += halvings;
            scale *= 1.0 / factor;
        }
        halvings *= 0.5;
        factor = sqrt(factor);
    }
    vec4 sharp = look_up(atlas_level(corner, size, level, scale), uv);
    vec4 soft = look_up(atlas_level(corner, size, level + 1.0, 0.5 * scale), uv);
    float crowding = (1.0 - room) * (4.0 / 3.0);  // From 0 to 1, where the next level takes over.
    return mix(sharp, soft, crowding * crowding);
}

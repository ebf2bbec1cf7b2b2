uniform vec2 u_atlas_size;  // The atlas's width and height in texels.

// Down the right of each image in the atlas run copies of it, each half the size of the last, to one texel.
// This is the corner and size, in texels, of the copy halved `level` times, to a `scale` of 2^-level.
vec4 atlas_level(vec2 corner, vec2 size, float level, float scale) {
    vec2 exact = (size - 0.5) * scale;  // The half keeps ceil() safe from rounding.
    vec2 offset = vec2(size.x + 2.0, size.y - 3.0 + 3.0 * level - ceil(2.0 * exact.y));
    return vec4(corner + min(level, 1.0) * offset, ceil(exact));
}

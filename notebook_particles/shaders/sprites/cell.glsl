// The copy of a row's image that has about one texel for each of `pixels`.
vec4 atlas_cell(float row, float pixels) {
    vec2 size = atlas_lookup(row, 3.0);
    float level = max(floor(log2(max(size.x, size.y) / max(pixels, 0.65)) + 0.3), 0.0);
    return atlas_level(atlas_lookup(row, 2.0), size, level, exp2(-level)) / u_atlas_size.xyxy;
}

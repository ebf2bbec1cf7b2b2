// All of a layer's images lie in one atlas, each at several sizes. The table has a row for each image:
// its kind, its shape, a corner and a size for each level, and for a frame of a sheet when it begins.
// A texel holds two 16-bit numbers.
uniform sampler2D u_table;
uniform vec2 u_table_size;
uniform vec2 u_atlas_size;

vec2 table(float row, float column) {
    vec4 bytes = floor(texture2D(u_table, (vec2(column, row) + 0.5) / u_table_size) * 255.0 + 0.5);
    return bytes.xz + 256.0 * bytes.yw;
}

// The corner and size in the atlas of an image, halved `level` times.
vec4 atlas_level(float row, float level) {
    return vec4(table(row, 2.0 + 2.0 * level), table(row, 3.0 + 2.0 * level)) / u_atlas_size.xyxy;
}

// The level that has about one texel for each of `pixels`.
vec4 atlas_cell(float row, float pixels) {
    vec2 full = table(row, 3.0);
    return atlas_level(row, clamp(floor(log2(max(full.x, full.y) / pixels) + 0.3), 0.0, 11.0));
}

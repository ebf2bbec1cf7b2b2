uniform sampler2D u_table;  // Where each image lies in the atlas.
uniform vec2 u_table_size;  // In texels.

// All of a layer's images lie in one atlas. The table has a row for each: its kind, its shape, its corner
// and size in the atlas, and for a frame of a sheet when it begins. A texel holds two 16-bit numbers.
vec2 atlas_lookup(float row, float column) {
    vec4 bytes = floor(texture2D(u_table, (vec2(column, row) + 0.5) / u_table_size) * 255.0 + 0.5);
    return bytes.xz + 256.0 * bytes.yw;
}

uniform vec2 u_atlas_size;

// The middle of the texel that holds `uv`. The thousandth settles ties the same way on every driver.
vec2 nearest(vec4 cell, vec2 uv) {
    vec2 texels = floor(cell.zw * u_atlas_size + 0.5);
    return (min(floor(uv * texels + 0.001), texels - 1.0) + 0.5) / texels;
}

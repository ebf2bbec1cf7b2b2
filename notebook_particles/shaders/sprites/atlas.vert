varying vec4 v_cell;
varying float v_kind;  // 0 for an image, or the number of a built-in sprite.

// Picks this particle's texture, and returns its shape, with the longer side 1.
vec2 select_texture(Particle p, float pixels) {
#ifdef USE_SHEET
    float row = pick_row(p, pixels);
#else
#ifdef USE_TEXTURE_LIST
    float row = texture_index();
#else
    float row = 0.0;
#endif
#endif
    v_kind = atlas_lookup(row, 0.0).x;
    v_cell = atlas_cell(row, pixels);
    vec2 shape = atlas_lookup(row, 1.0);
    return shape / max(shape.x, shape.y);
}

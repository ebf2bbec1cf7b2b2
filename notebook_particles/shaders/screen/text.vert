uniform vec2 u_glyph_grid;  // The atlas's columns and rows.
uniform vec4 u_glyph_cell;  // In ems: a cell's corner from the pen, its side, and the greatest distance stored.

varying vec4 v_color, v_channel;
varying vec4 v_glyph;  // The place in the atlas, and the size of a device pixel there.
varying vec2 v_edge;  // In device pixels: the distance that a stored 1 stands for, and how much the glyph is grown.

// One corner of a glyph's quad. `em` is the text's size and direction; a halo is the glyph, grown by `grow`.
void draw_glyph(float glyph, vec2 corner, vec2 pen, vec2 em, vec4 color, float grow) {
    float cell = floor((glyph + 0.5) / 4.0), line = floor((cell + 0.5) / u_glyph_grid.x);
    float device_em = length(em) * u_pixel_ratio;
    v_color = premultiplied(color);
    v_channel = vec4(equal(vec4(glyph - 4.0 * cell), vec4(0.0, 1.0, 2.0, 3.0)));
    // The quad is clear of the next cells. Its corners are whole pixels, since drivers round others differently.
    mat2 turn = mat2(em.x, em.y, -em.y, em.x);
    vec2 place = snapped(pen + turn * (u_glyph_cell.xy + mix(vec2(0.03), vec2(0.97), corner) * u_glyph_cell.z));
    corner = ((place - pen) * turn / dot(em, em) - u_glyph_cell.xy) / u_glyph_cell.z;
    v_glyph = vec4(vec2(cell - line * u_glyph_grid.x, line) + corner, vec2(1.0 / (device_em * u_glyph_cell.z)));
    v_glyph /= u_glyph_grid.xyxy;
    v_edge = vec2(2.0 * u_glyph_cell.w * device_em, grow * u_pixel_ratio);
    gl_Position = on_screen(place);
}

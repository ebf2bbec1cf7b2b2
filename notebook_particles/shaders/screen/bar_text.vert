uniform vec4 u_label;  // The middle of the label's baseline, then its em.
// 0 the label or 1 the "x10", with a glyph and its pen; 2 the exponent or 3 a tick, with a character and which tick.
attribute vec3 a_piece;

void main() {
    Ticks ticks = bar_ticks();
    float kind = a_piece.x, edge = bar_edge(ticks);
    vec2 character = a_piece.yz, start = u_label.xy, em = u_label.zw;
    if (kind > 0.0) {
        start = vec2(edge - BAR_WIDTH - 1.0, u_span.y + 0.8 * EM);
        em = vec2(EM, 0.0);
    }
    if (kind == 2.0) {
        character = number_character(ticks.exponent, 0.0, a_piece.y);
        start += EM * vec2(u_advances.z + 2.0 * u_advances.x, 0.38);
        em *= 0.72;
    }
    if (kind == 3.0) {
        float n = ticks.first + a_piece.z;
        character = n > ticks.last ? vec2(-1.0) : number_character(n * ticks.unit, ticks.decimals, a_piece.y);
        start = vec2(edge + TICK + GAP, tick_height(ticks, n) - 0.365 * EM);
    }
    vec2 pen = snapped(start) + character.y * em;
    draw_glyph(character.x, a_corner_halo.xy, pen, em, ink(), HALO * a_corner_halo.z);
    if (character.x < 0.0 || (ticks.exponent == 0.0 && (kind == 1.0 || kind == 2.0)))
        gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
}

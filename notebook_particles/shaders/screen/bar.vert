attribute vec2 a_piece;  // 0 the colours, 1 a side, 2 an end or 3 a tick; and which of those.
varying vec4 v_color;
varying float v_share;  // How far up the colours, or -1 in a line.

void main() {
    Ticks ticks = bar_ticks();
    float kind = a_piece.x, which = a_piece.y, edge = bar_edge(ticks);
    float line = max(snapped(vec2(1.0)).x, 1.0 / u_pixel_ratio);
    vec2 low = snapped(vec2(edge - BAR_WIDTH, u_span.x - 0.5 * line));
    vec2 high = snapped(vec2(edge, u_span.y - 0.5 * line)) + vec2(0.0, line);
    if (kind == 1.0) {
        low.x = mix(low.x, high.x - line, which);
        high.x = low.x + line;
    }
    if (kind == 2.0) low.y = mix(low.y, high.y - line, which);
    if (kind == 3.0) {
        low = snapped(vec2(edge, tick_height(ticks, ticks.first + which) - 0.5 * line));
        high.x = snapped(vec2(edge + TICK)).x;
    }
    if (kind >= 2.0) high.y = low.y + line;
    vec2 place = mix(low - line * a_corner_halo.z, high + line * a_corner_halo.z, a_corner_halo.xy);
    v_color = premultiplied(ink());
    v_share = kind == 0.0 ? (place.y - u_span.x) / (u_span.y - u_span.x) : -1.0;
    gl_Position = kind == 3.0 && ticks.first + which > ticks.last ? vec4(2.0, 2.0, 2.0, 1.0) : on_screen(place);
}

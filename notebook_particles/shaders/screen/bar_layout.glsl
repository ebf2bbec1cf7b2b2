uniform vec2 u_span;  // The bar's bottom and top.
uniform float u_right;  // Where its numbers end.
uniform float u_intervals;  // The most that fit between its ends.
uniform vec4 u_color, u_halo;
attribute vec3 a_corner_halo;  // Which corner of a quad this is, from 0 to 1; and 1 in the halo, which is drawn first.

const float BAR_WIDTH = 14.0, TICK = 4.0, GAP = 3.0, EM = 13.0, HALO = 1.5;

Ticks bar_ticks() { return round_ticks(bar_low(), bar_high(), u_intervals); }

// The bar's right edge, which leaves room for its longest number.
float bar_edge(Ticks ticks) {
    float widest = max(
        number_width(ticks.first * ticks.unit, ticks.decimals), number_width(ticks.last * ticks.unit, ticks.decimals));
    return u_right - EM * widest - GAP - TICK;
}

float tick_height(Ticks ticks, float n) {
    float span = bar_high() - bar_low();
    return mix(u_span.x, u_span.y, span == 0.0 ? 0.5 : clamp((n * ticks.step - bar_low()) / span, 0.0, 1.0));
}

vec4 ink() { return a_corner_halo.z > 0.5 ? u_halo * vec4(vec3(1.0), u_color.a) : u_color; }

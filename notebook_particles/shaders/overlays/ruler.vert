attribute vec3 a_from;
attribute vec3 a_to;
attribute vec4 a_nudge;  // A numeral's stroke has both ends at its tick, moved apart on screen by this.
attribute vec2 a_style;  // Its share of the full width, and the length of its arrowhead.
uniform vec4 u_color;
uniform float u_width;

void main() {
    overlay_line(a_from, a_to, a_nudge, u_color, u_width * a_style.x, a_style.y);
}

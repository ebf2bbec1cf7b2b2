// One triangle that covers the whole target.
attribute vec2 a_position;
uniform float u_readback;
uniform float u_last_pass;
varying vec2 v_uv;

void main() {
    v_uv = 0.5 + 0.5 * a_position;
    if (u_readback * u_last_pass > 0.5) v_uv.y = 1.0 - v_uv.y;  // GL reads out the bottom row first.
    gl_Position = vec4(a_position, 0.0, 1.0);
}

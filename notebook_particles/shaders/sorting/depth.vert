
// Finds each sprite's depth for sorting, as one of 2^24 steps from the far plane to the near one.
attribute float a_slot;
uniform vec2 u_slot;  // Added to a_slot, and the side of the target.
varying float v_depth_step;  // -1 for a sprite that is not drawn.
varying vec3 v_depth_bytes;

void main() {
    draw_main();
    bool is_drawn = gl_Position != vec4(2.0, 2.0, 2.0, 1.0);
    float depth = gl_Position.w > 0.0 ? gl_Position.z / gl_Position.w : -1.0;
    float steps = clamp(floor((1.0 - depth) * 8388608.0), 0.0, 16777215.0);
    v_depth_step = is_drawn ? steps : -1.0;
    vec3 shifted = floor(steps * vec3(1.0, 1.0 / 256.0, 1.0 / 65536.0));
    v_depth_bytes = (shifted - 256.0 * vec3(shifted.yz, 0.0)) / 255.0;

    float slot = a_slot + u_slot.x, line = floor((slot + 0.25) / u_slot.y);
    vec2 pixel = vec2(slot - line * u_slot.y, line) + 0.5;
    gl_Position = is_drawn ? vec4(2.0 * pixel / u_slot.y - 1.0, 0.0, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
    gl_PointSize = 1.0;
}

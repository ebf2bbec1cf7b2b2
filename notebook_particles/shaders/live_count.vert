
// Counts: each live particle lights one pixel of a 256 x 256 target, which the player adds up.
attribute float a_slot;
uniform float u_slot;

void main() {
    draw_main();
    float slot = mod(a_slot + u_slot, 65536.0);
    vec2 pixel = vec2(mod(slot, 256.0), floor(slot / 256.0)) + 0.5;
    gl_Position = particle.alive ? vec4(pixel / 128.0 - 1.0, 0.0, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
    gl_PointSize = 1.0;
}


// Hands the particle to transform feedback.
varying vec4 state_position_age;
varying vec4 state_velocity_size;
varying vec2 state_alpha_status;  // Status: -1 not alive, 0 alive, above 0 the fault that hid it.

void main() {
    draw_main();
    state_position_age = vec4(particle.position, particle.age);
    state_velocity_size = vec4(particle.velocity * step(2e-30, abs(particle.velocity)), particle.size);
    state_alpha_status = vec2(particle.color.a, particle.alive ? 0.0 : particle.fault > 0.0 ? particle.fault : -1.0);
    gl_Position = vec4(0.0);
}

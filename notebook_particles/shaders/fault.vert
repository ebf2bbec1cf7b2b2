
// Hands to transform feedback why the particle is hidden, if it is.
varying float state_fault;

void main() {
    draw_main();
    state_fault = particle.fault;
    gl_Position = vec4(0.0);
}

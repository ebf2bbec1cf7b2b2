// Where a particle is, `t` seconds after the state `s`, under a constant acceleration `a`.
State ballistic(State s, vec3 a, float t) {
    return State(s.position + s.velocity * t + 0.5 * a * t * t, s.velocity + a * t, s.fault);
}

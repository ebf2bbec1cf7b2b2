// One step of classic fourth-order Runge-Kutta, `h` seconds long, from a state whose acceleration is a1.
// The last slopes, and the bend in the accelerations, come back for whoever wants to judge the error.
State runge_kutta(State s, vec3 a1, float t, float h, out vec3 v4, out vec3 a4, out vec3 bend) {
    vec3 p = s.position;
    vec3 v1 = s.velocity;
    vec3 v2 = v1 + 0.5 * h * a1;
    vec3 a2 = net_acceleration(s, p + 0.5 * h * v1, v2, t + 0.5 * h);
    vec3 v3 = v1 + 0.5 * h * a2;
    vec3 a3 = net_acceleration(s, p + 0.5 * h * v2, v3, t + 0.5 * h);
    v4 = v1 + h * a3;
    a4 = net_acceleration(s, p + h * v3, v4, t + h);
    bend = a1 - a2 - a3 + a4;
    return State(p + h / 6.0 * (v1 + 2.0 * (v2 + v3) + v4), v1 + h / 6.0 * (a1 + 2.0 * (a2 + a3) + a4), s.fault);
}

// False for NaN too.
bool is_finite(State s) {
    return dot(abs(s.position) + abs(s.velocity), vec3(1.0)) < 1e18;
}

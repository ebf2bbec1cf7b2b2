// The acceleration during a step from `s`. The floor holds up a particle that starts the step lying on it.
vec3 net_acceleration(State s, vec3 p, vec3 v, float t) {
    vec3 a = force(p, v, t);
    return s.position.y == floor_y() && s.velocity.y == 0.0 ? resting_acceleration(a, floor_friction()) : a;
}

// Steps aim at the impact that the present acceleration predicts, and so close in on the true one.
float until_impact(State s, vec3 a) {
    return time_to_fall(s.position.y - floor_y(), s.velocity.y, a.y);
}

// Near enough to count as touching: two microseconds away, or lost in rounding.
float contact(State s) {
    return 2e-6 * abs(s.velocity.y) + 2e-7 * abs(floor_y()) + 1e-12;
}

// How long ago a step that went too far passed through the floor.
float time_sunk(State s) {
    float depth = floor_y() - s.position.y;
    return depth > contact(s) ? depth / max(-s.velocity.y, 1e-12) : 0.0;
}

void land(inout State s, inout vec3 a, float t) {
    s.position.y = max(s.position.y, floor_y());
    if (s.position.y - floor_y() > contact(s) || s.velocity.y > 0.0) return;
    float pull = force(s.position, s.velocity, t).y;
    if (s.velocity.y < 0.0 || pull < 0.0) {
        s.position.y = floor_y();
        s.velocity = bounce_off(s.velocity, pull, floor_bounce(), floor_friction());
    }
    a = net_acceleration(s, s.position, s.velocity, t);
}

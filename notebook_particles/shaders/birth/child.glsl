// A child is triggered when its parent has lived the fraction trigger() of its life; 1 is its death.
State birth_state() {
    State parent = state_at_parent(trigger() * lifetime_parent());
    vec3 start = parent.position + path(birth_time()) + position();
    return State(start, velocity() + inherit_velocity() * parent.velocity, parent.fault);
}

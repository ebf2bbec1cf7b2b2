// A child starts where its parent is after the fraction trigger() of its life; 1 is its death.
State birth_state() {
#ifdef PARENT_IS_RESUMED
    State parent = trigger_run().state;
#else
    State parent = parent_state_at(trigger() * parent_lifetime());
#endif
#ifdef USE_PATH
    parent.position += path(birth_time());
#endif
    return State(parent.position + position(), velocity() + inherit_velocity() * parent.velocity, parent.fault);
}

State birth_state() {
    return State(path(birth_time()) + position(), velocity(), 0.0);
}

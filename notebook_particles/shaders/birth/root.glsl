float birth_time() {
    return launch_time();
}

State birth_state() {
    return State(path(birth_time()) + position(), velocity(), 0.0);
}

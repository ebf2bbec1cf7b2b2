#ifdef USE_PATH
State birth_state() { return State(path(birth_time()) + position(), velocity(), 0.0); }
#else
State birth_state() { return State(position(), velocity(), 0.0); }
#endif

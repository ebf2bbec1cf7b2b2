State state_at(float age) {
    return move(birth_state(), age);
}

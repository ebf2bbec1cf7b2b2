State move(State start, float age) {
    return ballistic(start, acceleration(), age);
}

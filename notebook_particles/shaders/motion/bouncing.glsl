// One exact parabola after another, each ending where it meets the floor.
State move(State s, float age) {
    vec3 a = acceleration();
    s.position.y = max(s.position.y, floor_y());
    bool done = false;
    for (int impact = 0; impact < 4096; impact++) {
        float flight = time_to_fall(s.position.y - floor_y(), s.velocity.y, a.y);
        done = flight > age;
        if (done) break;
        s = ballistic(s, a, flight);
        age -= flight;
        s.position.y = floor_y();
        s.velocity = bounce_off(s.velocity, a.y, floor_bounce(), floor_friction());
        if (s.velocity.y == 0.0) a = resting_acceleration(a, floor_friction());
    }
    s = ballistic(s, a, age);
    s.position.y = max(s.position.y, floor_y());
    if (!done) s.fault = 1.0;
    return s;
}

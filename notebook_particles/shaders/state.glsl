struct State {
    vec3 position, velocity;
    float fault;  // 0, or why the path could not be followed: 1 out of steps, 2 blown up.
};

struct State {
    vec3 position, velocity;
    float fault;  // 0, or why it is hidden: 1 too stiff to follow, 2 blown up, -1 died on impact.
};

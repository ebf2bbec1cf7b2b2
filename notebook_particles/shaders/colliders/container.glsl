// The side of a box that faces along `inward`. An axis with no length has no walls.
Wall container_wall(vec3 p, vec3 inward, vec3 low, vec3 high, float bounce, float friction) {
    vec3 axis = abs(inward), corner = dot(inward, axis) > 0.0 ? low : high;
    float gap = dot(high - low, axis) > 0.0 ? dot(p - corner, inward) : 1e30;
    return Wall(gap, p * (1.0 - axis) + corner * axis, inward, 0.0, bounce, friction);
}

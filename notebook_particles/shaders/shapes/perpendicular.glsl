// The unit vector at right angles to a unit `axis`, a fraction `turn` of the way round it.
vec3 perpendicular(vec3 axis, float turn) {
    vec3 side = length(axis.xy) > 1e-6 ? normalize(vec3(-axis.y, axis.x, 0.0)) : vec3(1.0, 0.0, 0.0);
    vec2 on = circle(TAU * turn);
    return side * on.x + cross(axis, side) * on.y;
}

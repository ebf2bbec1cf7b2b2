// Equal slices of a sphere have equal areas, so an even depth below the pole gives even directions.
vec3 cone(vec2 u, float speed, float angle, vec3 direction, float fan) {
    vec3 axis = normalize(direction);
    vec2 edge = circle(radians(angle) * (fan > 0.5 ? 2.0 * u.x - 1.0 : 0.5));
    float depth = 2.0 * edge.y * edge.y * u.x;  // 1 - cos(angle) = 2 sin^2(angle / 2)
    float height = 2.0 * (edge.x * edge.x + edge.y * edge.y * (1.0 - u.x));  // 2 - depth, without rounding.
    vec2 tilt = fan > 0.5 ? edge : vec2(1.0 - depth, sqrt(depth * height));
    return speed * (axis * tilt.x + perpendicular(axis, u.y * (1.0 - fan)) * tilt.y);
}

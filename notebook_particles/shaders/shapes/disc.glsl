// Area grows as the square of the radius, so the square root fills a disc evenly.
vec3 disc(vec2 u, float radius, vec3 center, vec3 normal, float surface) {
    return center + radius * mix(sqrt(u.x), 1.0, surface) * perpendicular(normalize(normal), u.y);
}

// Even in the square of the distance, and so in area, from the band's inner edge to its outer.
vec3 ring(vec2 u, float radius, float width, vec3 center, vec3 normal) {
    float outer = radius + 0.5 * width;
    float inner = max(radius - 0.5 * width, 0.0) / max(outer, 1e-37);  // As a share, which can be squared in any units.
    return center + outer * sqrt(mix(inner * inner, 1.0, u.x)) * perpendicular(normalize(normal), u.y);
}

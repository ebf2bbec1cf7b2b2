// Even in the square of the distance, and so in area, from the band's inner edge to its outer.
vec3 ring(vec2 u, float radius, float width, vec3 center, vec3 normal) {
    float inner = max(radius - 0.5 * width, 0.0);
    float outer = radius + 0.5 * width;
    return center + sqrt(mix(inner * inner, outer * outer, u.x)) * perpendicular(normalize(normal), u.y);
}

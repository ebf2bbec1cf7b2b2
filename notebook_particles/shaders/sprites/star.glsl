// Five points, one straight up. Mirrors fold the plane onto half of one point, leaving a single edge.
float star(vec2 at, vec2 extent) {
    const vec2 MIRROR = vec2(0.80901699, -0.58778525);  // At right angles to the notch 36 degrees from the tip.
    const vec2 FAR_MIRROR = vec2(0.30901699, -0.95105652);  // And to the next tip, at 72 degrees.
    const vec2 EDGE = vec2(0.95105652, 0.30901699);  // At right angles to the edge that runs down from the tip.
    vec2 p = vec2(abs(at.x), at.y) / extent;
    p -= 2.0 * max(dot(p, FAR_MIRROR), 0.0) * FAR_MIRROR;
    p.x = abs(p.x);
    p -= 2.0 * max(dot(p, MIRROR), 0.0) * MIRROR;
    float pixels_inside = dot(vec2(0.0, 1.0) - p, EDGE) * min(extent.x, extent.y);
    return clamp(pixels_inside + 0.5, 0.0, 1.0) * square(at, extent);
}

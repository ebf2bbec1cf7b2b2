// A hot core with four thin rays, which are never thinner than a pixel.
float spark(vec2 at, vec2 extent) {
    vec2 unit = at / extent;
    vec2 taper = max(1.0 - abs(unit), 0.0);
    vec2 width = max(0.12 * extent * taper.yx, 1.0);
    vec2 rays = taper * taper * max(1.0 - abs(at.yx) / width.yx, 0.0);
    float falloff = max(1.0 - dot(unit, unit), 0.0);
    float core = falloff * falloff / (1.0 + 24.0 * dot(unit, unit));
    return 1.0 - (1.0 - core) * (1.0 - rays.x) * (1.0 - rays.y);
}

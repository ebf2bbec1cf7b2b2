// A thin bright front, never thinner than a pixel, with a faint wake inside it.
float shockwave(vec2 at, vec2 extent) {
    vec2 unit = at / extent + 1e-6;
    float radius = length(unit), pixel = length(unit / extent) / radius;
    float width = max(0.03, pixel), behind = 0.94 - radius;
    float front = max(1.0 - abs(behind) / width, 0.0);
    float wake = clamp(1.0 - behind / 0.4, 0.0, 1.0);
    wake *= 0.4 * wake * wake * clamp(behind / width + 1.0, 0.0, 1.0);
    return mix(wake, 1.0, front * front * (3.0 - 2.0 * front) * 0.03 / width) * square(at, extent);
}

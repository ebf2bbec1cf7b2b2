// Opaque to the rim, which is softened over one pixel.
float disc(vec2 at, vec2 extent) {
    vec2 unit = at / extent + 1e-6;
    float radius = length(unit);
    float pixels_inside = (1.0 - radius) * radius / length(unit / extent);
    return clamp(pixels_inside + 0.5, 0.0, 1.0);
}

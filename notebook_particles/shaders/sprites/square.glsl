// The share of this pixel that lies inside the sprite's rectangle.
float square(vec2 at, vec2 extent) {
    vec2 covered = clamp(extent - abs(at) + 0.5, 0.0, 1.0);
    return covered.x * covered.y;
}

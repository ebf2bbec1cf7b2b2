// A disc with a hole three quarters as wide.
float ring(vec2 at, vec2 extent) {
    return disc(at, extent) - disc(at, 0.75 * extent);
}

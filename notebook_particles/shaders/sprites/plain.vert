// A built-in sprite is computed in the fragment shader, and is as wide as it is tall.
vec2 select_texture(Particle p, float pixels) {
    return vec2(1.0);
}

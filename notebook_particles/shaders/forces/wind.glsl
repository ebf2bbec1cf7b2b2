// Linear drag, in air that moves.
vec3 wind(vec3 p, vec3 v, float t, vec3 air, float strength) {
    return strength * (air - v);
}

// Newton's inverse square, softened so that it stays finite at the centre. No distance is cubed, so that it stays
// within float32 from atoms to galaxies.
vec3 attractor(vec3 p, vec3 v, float t, vec3 center, float strength, float softening) {
    vec3 towards = center - p;
    float nearness = inversesqrt(dot(towards, towards) + softening * softening);
    return (strength * nearness) * nearness * (towards * nearness);
}

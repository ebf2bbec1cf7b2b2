// Newton's inverse square, softened so that it stays finite at the centre. No distance is cubed, so that it stays
// within float32 from atoms to galaxies.
vec3 attractor(vec3 p, vec3 v, float t, vec3 center, float strength, float softening) {
    vec3 towards = center - p;
    float squared = dot(towards, towards) + softening * softening;
    return strength / squared * (towards / sqrt(squared));
}

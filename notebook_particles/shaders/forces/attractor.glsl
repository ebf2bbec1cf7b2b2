// Newton's inverse square, softened so that it stays finite at the centre.
vec3 attractor(vec3 p, vec3 v, float t, vec3 center, float strength, float softening) {
    vec3 towards = center - p;
    float squared = dot(towards, towards) + softening * softening;
    return strength * towards / (squared * sqrt(squared));
}

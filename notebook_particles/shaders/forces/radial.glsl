vec3 radial(vec3 p, vec3 v, float t, float outward, float sideways, vec3 center, float softening) {
    vec3 away = (p - center) / max(distance(p, center), softening + 1e-18);
    return outward * away + sideways * vec3(-away.y, away.x, 0.0);
}

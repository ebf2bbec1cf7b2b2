vec3 radial(vec3 p, vec3 v, float t, float outward, float sideways, vec3 center) {
    vec3 away = direction_of(p - center);
    return outward * away + sideways * vec3(-away.y, away.x, 0.0);
}

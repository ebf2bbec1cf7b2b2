vec3 radial(vec3 p, vec3 v, float t, float outward, float sideways, vec3 center, float softening) {
    vec3 away = direction_of(p - center);
    if (softening > 0.0) away *= min(dot(p - center, away) / softening, 1.0);
    return outward * away + sideways * vec3(-away.y, away.x, 0.0);
}

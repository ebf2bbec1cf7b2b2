// The swirl grows from nothing on the axis to `strength` at `radius`, then dies away.
vec3 vortex(vec3 p, vec3 v, float t, vec3 center, vec3 axis, float strength, float radius, float pull) {
    vec3 along = normalize(axis);
    vec3 outward = p - center - along * dot(p - center, along);
    return strength * cross(along, outward) * 2.0 * radius / (radius * radius + dot(outward, outward)) - pull * outward;
}

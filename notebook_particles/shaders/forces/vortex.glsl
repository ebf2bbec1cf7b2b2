// The swirl grows from nothing on the axis to `strength` at `radius`, then dies away.
vec3 vortex(vec3 p, vec3 v, float t, vec3 center, vec3 axis, float strength, float radius, float pull) {
    vec3 along = normalize(axis);
    vec3 outward = p - center - along * dot(p - center, along);
    vec3 radii = outward / radius;
    return strength * (2.0 * cross(along, radii) / (1.0 + dot(radii, radii))) - pull * outward;
}

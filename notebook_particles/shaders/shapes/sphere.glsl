// Volume grows as the cube of the radius, so the cube root fills a ball evenly.
vec3 sphere(vec3 u, float radius, vec3 center, float surface) {
    vec3 up = vec3(0.0, 1.0, 0.0);
    float height = 2.0 * u.x - 1.0;
    vec3 direction = up * height + perpendicular(up, u.y) * sqrt(1.0 - height * height);
    return center + radius * mix(pow(u.z, 1.0 / 3.0), 1.0, surface) * direction;
}

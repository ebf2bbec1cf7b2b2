Wall plane_wall(vec3 p, vec3 point, vec3 normal, float bounce, float friction) {
    vec3 n = normalize(normal);
    float gap = dot(p - point, n);
    return Wall(gap, p - gap * n, n, 0.0, bounce, friction);
}

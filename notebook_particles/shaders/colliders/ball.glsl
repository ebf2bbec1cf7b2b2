Wall ball_wall(vec3 p, vec3 center, float radius, float bounce, float friction) {
    vec3 outward = p == center ? vec3(0.0, 1.0, 0.0) : normalize(p - center);
    return Wall(distance(p, center) - radius, center + radius * outward, outward, 1.0 / radius, bounce, friction);
}

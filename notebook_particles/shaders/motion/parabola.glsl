// Between impacts the acceleration is constant, so one step of any length is exact.
Trial try_step(mat3 y, mat3 k1, float t, float h) {
    return Trial(h * mat3(k1[0] + 0.5 * h * k1[1], k1[1], vec3(0.0)), mat3(0.0), mat3(0.0));
}

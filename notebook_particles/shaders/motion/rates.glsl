// The equation of motion: how fast the position y[0] and the velocity y[1] change at age t.
mat3 rates(mat3 y, float t) {
#ifdef USE_STICTION
    // Dry friction jumps at zero speed. Along an axis where it pushes back from both sides, the particle sticks.
    vec3 still = vec3(equal(y[1], vec3(0.0)));
    vec3 forwards = force(y[0], y[1] + 1e-12 * still, t), backwards = force(y[0], y[1] - 1e-12 * still, t);
    vec3 a = mix(0.5 * (forwards + backwards), max(forwards, 0.0) + min(backwards, 0.0), still);
#else
    vec3 a = force(y[0], y[1], t);
#endif
#ifdef USE_FLOW
    return mat3(y[1] + flow(y[0], t), a, vec3(0.0));
#else
    return mat3(y[1], a, vec3(0.0));
#endif
}

#ifdef USE_COLLIDERS
mat3 slope(mat3 y, float t) { return supported(rates(y, t), y[0]); }
#else
mat3 slope(mat3 y, float t) { return rates(y, t); }
#endif

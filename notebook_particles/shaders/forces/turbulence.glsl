// An Arnold-Beltrami-Childress flow, which is its own curl. No component depends on its own axis, so it
// has no divergence: it stirs particles without gathering them.
vec3 eddies(vec3 p, vec3 phase) {
    return sin3(p.zxy + phase.zxy) + cos3(p.yzx + phase.yzx);
}

// Two such flows, of sizes in no simple ratio and at odd angles, so that the sum never repeats.
vec3 turbulence(vec3 p, vec3 v, float t, float strength, float scale, float speed) {
    const mat3 FIRST = mat3(0.80, 0.36, -0.48, -0.60, 0.48, -0.64, 0.0, 0.80, 0.60);
    const mat3 SECOND = mat3(2.0, 3.0, 6.0, 3.0, -6.0, 2.0, 6.0, 2.0, -3.0) / 7.0;
    vec3 q = p * (0.5 * TAU / scale);
    vec3 phase = TAU * speed * t * vec3(0.31, -0.43, 0.53);
    // A vector times a matrix applies its transpose, which turns each flow back.
    return strength * (0.5 * eddies(FIRST * q, phase) * FIRST + 0.3 * eddies(SECOND * q * 2.17, 1.0 - 1.6 * phase) * SECOND);
}

// A step's error over what is allowed, which is a share of the path's extent and top speed.
float error_ratio(Run run, Trial trial, mat3 y, float t, float h, out bool is_rough) {
    vec2 error = vec2(largest(trial.error[0]), largest(trial.error[1]));
    vec2 spread = vec2(largest(trial.spread[0]), largest(trial.spread[1]));
    // Errors add up, and in an orbit they grow as well. So the more steps a life takes, the less each may err.
    float share = h / lifetime(), tolerance = clamp(4e-4 * share * sqrt(share), 4e-9, 2e-6);
    // Where the force jumps, the error is a large part of the spread, and shrinks only as fast as the step.
    is_rough = any(greaterThan(error, 1e-3 * spread));
    if (is_rough) tolerance = max(tolerance, 2e-6 * exp2(max(run.roughness - 3.0, 0.0)));
    // Rounding the position and the age makes the force a little noisy, and no step is short enough to mend that.
    float noise = largest(y[0]) / (largest(trial.change[0]) + 1e-30);
#ifdef USE_TIME
    noise += t / (h + 1e-30);
#endif
    vec2 ratio = error / (tolerance * vec2(run.extent, run.top_speed) + min(1e-8 * noise, 1e-4) * spread + 1e-36);
    return max(ratio.x, ratio.y);
}

float longest_step(Run run, mat3 k1) {
#ifdef USE_CLOSE_SAMPLING
    // This force could be zero everywhere but in a thin wall, so sample it at each sixteenth of the way travelled.
    float way = max(run.extent, largest(run.origin));
    float longest = clamp(way / (16.0 * largest(k1[0]) + 1e-30), lifetime() / 1024.0, lifetime() / 64.0);
#else
    float longest = lifetime() / 16.0;
#endif
#ifdef USE_MAX_STEP
    longest = min(longest, max_step());
#endif
    return longest;
}

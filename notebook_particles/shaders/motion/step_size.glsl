// A step's error over what is allowed, which is a share of the path's extent and top speed.
float error_ratio(Run run, Trial trial, float t, float h, out bool is_rough) {
    vec2 error = vec2(largest(trial.error[0]), largest(trial.error[1]));
    vec2 spread = vec2(largest(trial.spread[0]), largest(trial.spread[1]));
    // Errors add up, and in an orbit they grow as well. So the more steps a life takes, the less each may err.
    float share = h / lifetime();
    float tolerance = run.is_final ? 2e-6 : clamp(4e-4 * share * sqrt(share), 4e-9, 2e-6);
    // Where the force jumps, the error is a large part of the spread, and shrinks only as fast as the step.
    is_rough = any(greaterThan(error, 1e-3 * spread));
    if (is_rough) tolerance = max(tolerance, 2e-6 * exp2(max(run.roughness - 3.0, 0.0)));
#ifdef USE_JUMPS
    if (run.debt > 256.0) tolerance = max(tolerance, 2e-6);  // It is falling into a cusp, in ever tinier turns.
#endif
    // Rounding the position and the age makes the force a little noisy, and no step is short enough to mend that.
    float noise = largest(run.state.position) / (largest(trial.change[0]) + 1e-30);
#ifdef USE_TIME
    noise += t / (h + 1e-30);
#endif
#ifdef USE_KEYS
    noise += (abs(launched_at) + t) / (h + 1e-30);
#endif
    vec2 ratio = error / (tolerance * vec2(run.extent, run.top_speed) + min(1e-8 * noise, 1e-4) * spread + 1e-36);
    return max(ratio.x, ratio.y);
}

float longest_step(Run run, mat3 k1) {
#ifdef USE_CLOSE_SAMPLING
    // This force could be zero everywhere but in a thin wall, so sample it at each sixteenth of the way travelled.
    float way = max(run.extent, largest(run.origin));
    return clamp(way / (16.0 * largest(k1[0]) + 1e-30), lifetime() / 1024.0, lifetime() / 64.0);
#else
    return lifetime() / 16.0;
#endif
}

// Whether to accept a step from `run` to `next`, and how long the next attempt should be.
bool judge_step(inout Run run, Run next, Trial trial, mat3 k1, float t, float h, out bool is_rough, out float resized) {
    bool finite = is_finite(mat3(next.state.position, next.state.velocity, vec3(0.0)) + trial.change + trial.error);
    float error = error_ratio(next, trial, t, h, is_rough);
    resized = h * (finite ? clamp(0.85 / sqrt(sqrt(error + 1e-9)), 0.2, 4.0) : 0.2);

    // When no step can be shorter, either the force has jumped, which is harmless, or it grows without bound.
    bool is_shortest = h <= 2e-10 * lifetime();
    bool is_singular = h * largest(k1[0]) > 1e-3 * run.extent || h * largest(k1[1]) > 1e-3 * run.top_speed;
    if (is_shortest && (!finite || (error > 1.0 && is_singular))) run.state.fault = 2.0;

    // A path that starts from rest has no scales yet. A step that was nearly good enough shows what they will be.
    bool is_near = largest(trial.error[0]) <= 1e-3 * next.extent && largest(trial.error[1]) <= 1e-3 * next.top_speed;
    if (t == 0.0 && finite && is_near && error > 1.0) {
        run.extent = next.extent;
        run.top_speed = next.top_speed;
    }

    // A step that was cut short by an impact says nothing against a longer one.
    if (finite && h < run.next_step && error < 0.5) resized = max(resized, run.next_step);
    if (run.next_step == 0.0) resized = lifetime() / 256.0;
    return finite && (error <= 1.0 || is_shortest);
}

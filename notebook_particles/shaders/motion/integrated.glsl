#ifdef USE_CACHE
uniform highp sampler2D u_states;  // Each particle's last whole step, as of a moment ago.
uniform vec2 u_states_size;  // Of that texture, in texels.
#endif

Run launch_run() {
#ifdef USE_COLLIDERS
    return start_run(birth_state(), 0.0);  // A step of no length lifts a particle that starts inside a collider.
#else
    return start_run(birth_state(), lifetime() / 256.0);
#endif
}

// Attempts one step towards `age`, and says whether there is more to do. A step that would pass that age is cut
// short if `exactly`, and otherwise not taken.
bool take_step(inout Run run, float age, bool exactly) {
    float tick = max(lifetime(), 1e-25) / 1024.0;
    float t = (run.clock.x + run.clock.y) * tick, left = (age / tick - run.clock.x - run.clock.y) * tick;
    if (left < 0.0 || run.state.fault != 0.0) return false;
    Run next = run;
    mat3 y = mat3(run.state.position, run.state.velocity, vec3(0.0));
#ifdef USE_KEYS
    float smooth_for = until_key(t);  // A force may jump or bend at a key, so no step passes one.
#endif
    mat3 k1 = rates(y, t);
#ifdef ADAPTIVE
    float h = min(run.next_step, longest_step(run, k1));
#ifdef USE_KEYS
    h = min(h, smooth_for);
#endif
#else
    float h = run.next_step;
#endif
#ifdef USE_MAX_STEP
    h = min(h, max_step());
#endif
#ifdef USE_COLLIDERS
    settle(next, k1[1]);
    y = mat3(next.state.position, next.state.velocity, vec3(0.0));
    k1 = supported(mat3(y[1], k1[1], vec3(0.0)), y[0]);
    h = min(h, until_impact(next, k1[1]));
#endif
    bool is_last = h >= left;
    if (is_last && !exactly) return false;
    h = min(h, left);

    Trial trial = try_step(y, k1, t, h);
    next.state.position = add_compensated(y[0], trial.change[0], next.carry.x);
    next.state.velocity = add_compensated(y[1], trial.change[1], next.carry.y);
    next.extent = max(run.extent, largest(next.state.position - run.origin));
    next.top_speed = max(run.top_speed, largest(next.state.velocity));
#ifdef ADAPTIVE
    float resized;
    bool is_rough;
    bool is_good = judge_step(run, next, trial, k1, t, h, is_rough, resized);
#else
#ifdef USE_STEPS
    float resized = age / steps();
#else
    float resized = lifetime();
#endif
    bool is_good = is_finite(y + trial.change);
    if (!is_good) run.state.fault = 2.0;
#endif
#ifdef USE_COLLIDERS
    float sunk = h > 0.0 ? time_sunk(next) : 0.0;
    if (is_good && sunk > 0.0) resized = h * clamp(1.0 - sunk / h, 0.2, 0.99999);
    is_good = is_good && sunk == 0.0;
#endif

    if (is_good && run.state.fault == 0.0) {
        float part = run.clock.y + h / tick;
        next.clock = vec2(run.clock.x + floor(part), part - floor(part));
        next.debt = max(run.debt - floor(h * u_step_rate), 0.0);
#ifdef USE_JUMPS
        next.roughness = clamp(run.roughness + (is_rough && h < tick ? 1.0 : -1.0), 0.0, 11.0);
#endif
#ifdef USE_STICTION
        // A step that friction cut short has brought the particle to a stop along that axis.
        vec3 stopped = vec3(lessThan(y[1] * sign(k1[1]), vec3(0.0))) * step(abs(y[1] + trial.change[1]), 2.0 * h * abs(k1[1]));
        if (is_rough && h * largest(k1[1]) < 1e-3 * run.top_speed) next.state.velocity *= 1.0 - stopped;
#endif
        if (largest(next.state.velocity) > 2.0 * STILL) next.heading = next.state.velocity;
        else next.state.velocity = vec3(0.0);
#ifdef USE_COLLIDERS
        if (support.count > 0.0 && next.state.velocity == vec3(0.0)) next.rested += h;
        bounce(next);
#ifdef DIE_ON_HIT
        if (next.has_hit) next.state.fault = ENDED;
#endif
#endif
        run = next;
    }
    run.next_step = resized;
    run.debt += 1.0;
    if (run.debt > 4096.0 && run.state.fault == 0.0) run.state.fault = 1.0;
    return !(is_good && is_last);
}

// Where to start from on the way to `age`: the stored step if it is not too late, and otherwise the launch.
Run resumed_run(float age) {
    Run run = launch_run();
#ifdef USE_CACHE
#ifndef NO_CACHES
    mat4 cell = read_cell(u_states, u_states_size, row());
    if ((cell[2].x + cell[2].y - 0.001) * lifetime() <= 1024.0 * age) run = unpack_run(cell, run);
#endif
#endif
    return run;
}

State end_of(Run run, float age) {
    State s = State(run.state.position, shown_velocity(run), run.state.fault);
#ifdef USE_FLOW
#ifdef USE_KEYS
    until_key(age);
#endif
    s.velocity += flow(s.position, age);
#endif
#ifdef USE_ORBIT
    s = add_orbit(s, age);
#endif
    return s;
}

State state_at(float age) {
    Run run = resumed_run(age);
#ifdef ADAPTIVE
    run.is_final = run.clock != vec2(0.0);
    if (run.is_final) run.next_step *= 2.0;
#endif
    bool going = true;
    for (int i = 0; i < 8192; i++) {
        going = take_step(run, age, true);
        if (!going) break;
    }
    if (going) run.state.fault = 1.0;
#ifdef USE_COLLIDERS
    seconds_at_rest = run.rested;
#endif
    return end_of(run, age);
}

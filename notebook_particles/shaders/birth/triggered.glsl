uniform highp sampler2D u_births;  // The parent's state at the moment that it triggers this child.
uniform vec2 u_births_size;  // Of that texture, in texels.

// The parent is followed up to this age, or to its first impact if that is what triggers the child.
float trigger_age() { return planned_trigger() * parent_lifetime(); }

#ifdef TRIGGERED_BY_IMPACT
Run first_parent_run() { return parent_launch_run(); }
bool step_to_trigger(inout Run run) { return parent_take_step(run, trigger_age(), true) && !run.has_hit; }
#else
Run first_parent_run() { return parent_resumed_run(trigger_age()); }
bool step_to_trigger(inout Run run) { return parent_take_step(run, trigger_age(), true); }
#endif

Run at_trigger(Run run) {
    run.state = parent_end_of(run, (run.clock.x + run.clock.y) / 1024.0 * parent_lifetime());
    run.heading = run.state.velocity;
#ifdef TRIGGERED_BY_IMPACT
    if (run.has_hit) run.state.fault = 0.0;
#ifdef NEEDS_IMPACT
    else run.state.fault = ENDED;
#endif
#endif
    return run;
}

Run trigger_run() {
#ifdef NO_CACHES
    Run run = first_parent_run();
    bool going = true;
    for (int i = 0; i < 8192; i++) {
        going = step_to_trigger(run);
        if (!going) break;
    }
    if (going) run.state.fault = 1.0;
    return at_trigger(run);
#else
    mat4 cell = read_cell(u_births, u_births_size, birth_row());
    Run run = unpack_run(cell, start_run(State(vec3(0.0), vec3(0.0), 0.0), 0.0));
    if (status_of(cell) != FINAL) run.state.fault = ENDED;
    return run;
#endif
}

#ifdef TRIGGERED_BY_IMPACT
float trigger() {
    Run run = trigger_run();
    return run.state.fault == 0.0 ? (run.clock.x + run.clock.y) / 1024.0 : 1e15;  // Or never.
}
#else
float trigger() { return planned_trigger(); }
#endif


// Follows the parent to where it triggers this child, once that may be within u_ahead seconds.
void main() {
    write_nothing();
    float horizon = u_time + u_ahead + 1e-6 * abs(u_time) - parent_birth_time();  // As the parent's age.
#ifdef TRIGGERED_BY_IMPACT
    if (horizon < 0.0) return;
#else
    if (horizon < trigger_age() || u_time - parent_birth_time() > trigger_age() + u_keep) return;
#endif
    mat4 cell = read_cell(u_previous, u_cache_size, a_vertex_id);
    Run run = unpack_run(cell, first_parent_run());
    bool going = status_of(cell) != FINAL, early = false;
    for (int i = 0; i < STEPS_IN_A_PASS; i++) {
        early = (run.clock.x + run.clock.y) / 1024.0 * parent_lifetime() > 1.0001 * horizon;
        if (!going || early) break;
        going = step_to_trigger(run);
    }
    if (!going && status_of(cell) != FINAL) run = at_trigger(run);
    write_cell(run, !going ? FINAL : early ? DONE : pending(run, min(horizon, trigger_age()) / parent_lifetime()));
}

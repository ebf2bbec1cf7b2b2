
// Takes whole steps while they end before the age that is wanted. Where they end never depends on that age.
void main() {
    write_nothing();
    float age = wanted_age();
    if (age < 0.0 || age > lifetime() + u_keep) return;
    age = min(age, lifetime());
    Run run = unpack_run(read_cell(u_previous, u_cache_size, a_vertex_id), launch_run());
    bool going = true;
    for (int i = 0; i < STEPS_IN_A_PASS; i++) {
        going = take_step(run, age, false);
        if (!going) break;
    }
    write_cell(run, going ? pending(run, age / lifetime()) : DONE);
}

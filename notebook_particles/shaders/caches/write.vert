
// Fills a cache. Each particle is a point of 2 x 2 pixels, and cell.frag gives each pixel one column of the cell.
uniform highp sampler2D u_previous;  // What the last pass wrote.
uniform vec2 u_cache_size;
uniform float u_keep;  // Seconds after its death for which descendants still need a particle.
uniform float u_ahead;  // Seconds for which this cache must serve.
invariant varying vec4 v_cell_0, v_cell_1, v_cell_2, v_cell_3;

// Passes are repeated, so that none is long enough for a GPU's watchdog, or for Mesa's limit on loops.
const int STEPS_IN_A_PASS = 256;

void write_nothing() {
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    gl_PointSize = 2.0;
}

void write_cell(Run run, float status) {
    float flags = run.state.fault + 1.0 + (run.has_hit ? 4.0 : 0.0) + 8.0 * run.roughness + 128.0 * run.debt;
    v_cell_0 = vec4(run.state.position, status);
    v_cell_1 = vec4(shown_velocity(run), run.next_step);
    v_cell_2 = vec4(run.clock, run.extent, run.top_speed);
    v_cell_3 = vec4(run.carry, run.rested, flags);
    gl_Position = vec4(2.0 * cell_centre(a_vertex_id, u_cache_size) / u_cache_size - 1.0, 0.0, 1.0);
}

// The status of a run that has yet to reach this fraction of its life.
float pending(Run run, float life) { return 1.0 + min(run.clock.x / max(1024.0 * life, 1.0), 1.0); }

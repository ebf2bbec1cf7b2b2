attribute float a_overlay_mark;  // Which of this particle's segments or ghosts this is.

// The greatest age at which the particle still exists, allowing for rounding.
float overlay_last_age() {
    return max(lifetime() - 2e-6 * (abs(birth_time()) + lifetime()), 0.0);
}

// The particle at any age, from the emitter's own main().
Particle overlay_particle(float age) {
    shown_time = birth_time() + age;
    draw_main();
    return particle;
}

// Whether the particle has been launched again since this generation, and this generation has died.
bool overlay_replaced(float age) {
    return overlay_period() > 0.0 && age + 4e-7 * abs(u_time) >= max(overlay_period(), lifetime());
}

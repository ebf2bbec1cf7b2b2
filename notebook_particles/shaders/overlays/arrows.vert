// Acceleration is how fast velocity changes, so compare a moment before and a moment after.
vec3 overlay_acceleration(Particle now) {
    const float MOMENT = 0.002;
    Particle before = overlay_particle(now.age - MOMENT);
    Particle after = overlay_particle(now.age + MOMENT);
    vec3 arriving = (now.velocity - before.velocity) / (now.age - before.age);
    vec3 leaving = (after.velocity - now.velocity) / (after.age - now.age);
    if (!before.alive || !after.alive) return before.alive ? arriving : after.alive ? leaving : vec3(0.0);
    // A bounce on one side is a jump, not an acceleration: trust the other side.
    vec3 gentler = length(arriving) < length(leaving) ? arriving : leaving;
    return distance(arriving, leaving) > 0.5 * length(gentler) ? gentler : 0.5 * (arriving + leaving);
}

void main() {
    Particle now = overlay_particle(u_time - birth_time());
    overlay_nothing();
    if (!now.alive) return;
    vec3 shown = now.velocity;
    if (overlay_shows_acceleration() > 0.5) shown = overlay_acceleration(now);
    vec3 tip = now.position + overlay_scale() * shown;
    overlay_line(now.position, tip, vec4(0.0), overlay_color(), overlay_width(), 5.0 + 3.0 * overlay_width());
}

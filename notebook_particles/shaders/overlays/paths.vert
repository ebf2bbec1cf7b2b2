// One straight piece of a path. The newest piece ends where the particle is now.
void main() {
    overlay_nothing();
    float age = u_time - birth_time();
    bool waiting = overlay_period() > 0.0 && age + 4e-7 * abs(u_time) < 0.0;
    float travelled = overlay_whole() > 0.5 ? overlay_last_age() : min(age, overlay_last_age());
    float piece = lifetime() / overlay_segments();
    if (waiting || overlay_replaced(age) || a_overlay_mark * piece >= travelled) return;

    Particle from = overlay_particle(a_overlay_mark * piece);
    overlay_next = 1.0;
    Particle to = overlay_particle(min((a_overlay_mark + 1.0) * piece, travelled));
    vec4 tint = overlay_color().a < 0.0 ? vec4(from.color.rgb, 1.0) : overlay_color();
    overlay_line(from.position, to.position, vec4(0.0), tint, overlay_width(), OVERLAY_JOINED);
    if (!from.alive || !to.alive) overlay_nothing();
}

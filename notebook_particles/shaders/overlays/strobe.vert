varying float v_overlay_opacity;

// One ghost: the particle's own sprite, as it was at one of the flashes so far.
void main() {
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    gl_PointSize = 1.0;
    v_overlay_opacity = overlay_opacity();
    float age = u_time - birth_time();
    float flash = a_overlay_mark * overlay_interval();
    if (flash <= age && !overlay_replaced(age)) overlay_particle(flash);
}

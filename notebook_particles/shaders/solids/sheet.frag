varying vec3 v_frame;  // This frame's row of the table, the next one's, and how much of that to blend in.

vec3 texel(vec2 uv, float pixels) {
    vec2 rows = floor(v_frame.xy + 0.5);  // Interpolation may leave a whole number a little off.
    vec3 now = image(rows.x, uv, pixels);
    return BLENDS ? mix(now, image(rows.y, uv, pixels), v_frame.z) : now;
}

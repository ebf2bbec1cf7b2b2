// GL's own lines are one pixel wide and jagged. So each line is a quad, and line.frag paints its shape.
varying vec4 v_overlay_color;
varying vec4 v_overlay_ends;  // In pixels.
varying vec2 v_overlay_shape;  // Half its width, and the length of its arrowhead, in pixels.

const float OVERLAY_JOINED = -1.0;  // In place of a head: the line is one of many that meet end to end.

void overlay_nothing() {
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    gl_PointSize = 1.0;
}

// A line between two places in the world. `nudge` moves its ends on screen; it, `width` and `head` are in
// the effect's pixels.
void overlay_line(vec3 from, vec3 to, vec4 nudge, vec4 tint, float width, float head) {
    overlay_nothing();
    vec4 a = u_projection * (u_view * vec4(from, 1.0));
    vec4 b = u_projection * (u_view * vec4(to, 1.0));

    // Cut off what is nearer than the near plane, where dividing by w would turn it inside out.
    float a_beyond = a.z + a.w;
    float b_beyond = b.z + b.w;
    if (a_beyond < 0.0 && b_beyond < 0.0) return;
    if (a_beyond < 0.0) a = mix(a, b, a_beyond / (a_beyond - b_beyond));
    if (b_beyond < 0.0) {
        b = mix(b, a, b_beyond / (b_beyond - a_beyond));
        head = min(head, 0.0);
    }

    vec2 start = (0.5 + 0.5 * a.xy / a.w) * u_viewport + nudge.xy * u_pixel_ratio;
    vec2 end = (0.5 + 0.5 * b.xy / b.w) * u_viewport + nudge.zw * u_pixel_ratio;
    float span = distance(start, end);
    if (span < 1e-3) return;
    vec2 along = (end - start) / span;

    // A line thinner than a pixel is drawn one pixel wide, and fainter by as much.
    float pixels = width * u_pixel_ratio;
    v_overlay_color = vec4(tint.rgb, 1.0) * tint.a * min(pixels, 1.0);
    v_overlay_ends = vec4(start, end);
    v_overlay_shape = vec2(0.5 * max(pixels, 1.0), min(head * u_pixel_ratio, 0.7 * span));

    float reach = v_overlay_shape.x + 1.0;
    vec2 corner = (a_corner.x < 0.0 ? start : end) + a_corner.x * reach * along
        + a_corner.y * (reach + 0.5 * max(v_overlay_shape.y, 0.0)) * vec2(-along.y, along.x);
    gl_Position = vec4(2.0 * corner / u_viewport - 1.0, a_corner.x < 0.0 ? a.z / a.w : b.z / b.w, 1.0);
}

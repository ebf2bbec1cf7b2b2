uniform mat4 u_view;
uniform mat4 u_projection;
uniform vec2 u_viewport;
uniform float u_pixel_ratio;
attribute vec2 a_corner;

// The distance from the centre line, half the width, the length, and the distance inside an end. They are in
// pixels multiplied by w, which the fragment shader divides by, so that they change evenly across the screen.
varying vec4 v_ribbon_shape;
varying vec3 v_ribbon_along;  // From 0 to 1: along the ribbon from its head, along this segment, and its share.
varying vec4 v_ribbon_color;

const float MARGIN = 0.5625;  // Pixels of room for a softened edge.

// Where two segments meet.
struct Joint {
    vec3 position, arriving, leaving;
    vec4 color;
    float age, size;
    bool is_lost;
};

// The tangents at the samples on either side cross at the joint. On a curve that is half way between them, and
// at a bounce it is the point of impact, so the ribbon cuts no corner.
Joint ribbon_joint(float number) {
    Particle a, b;
    for (int i = 0; i < 2; i++) {
        a = b;
        overlay_next = number + float(i) - a_overlay_mark;
        b = overlay_particle(ribbon_age(number + float(i)));
    }
    float seconds = max(b.age - a.age, 1e-20);
    vec3 chord = (b.position - a.position) / seconds;
    vec3 arriving = a.alive ? a.velocity : vec3(0.0), leaving = b.alive ? b.velocity : vec3(0.0);
    vec3 change = arriving - leaving, surplus = chord - 0.5 * (arriving + leaving);
#ifdef EDITED
    // An edited shader may move a particle and leave its velocity as it was.
    if (a.alive && length(surplus) > length(change) + 0.1 * length(chord)) {
        arriving = leaving = chord;
        change = vec3(0.0);
    }
#endif
    float share = clamp(0.5 + dot(surplus, change) / (dot(change, change) + 1e-3 * dot(chord, chord) + 1e-36), 0.0, 1.0);
    if (number == 0.0) {
        share = 0.0;
        arriving = leaving = b.alive ? leaving : arriving;
    }
    if (number == ribbon_segments()) {
        share = 1.0;
        leaving = arriving;
    }
    vec3 position = mix(a.position, b.position, share) + (share * (1.0 - share) * seconds) * change;
    return Joint(position, arriving, leaving, mix(a.color, b.color, share), mix(a.age, b.age, share),
        mix(a.size, b.size, share), a.fault > 0.0 || b.fault > 0.0);
}

// A velocity as the camera sees it: pixels a second, multiplied by w squared. Rest is exactly zero.
vec2 ribbon_on_screen(vec3 velocity, vec4 clip) {
    vec4 moved = u_projection * (u_view * vec4(velocity * step(2e-30, abs(velocity)), 0.0));
    return (moved.xy * clip.w - clip.xy * moved.w) * 0.5 * u_viewport;
}

void main() {
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    gl_PointSize = 1.0;
    if (!ribbon_exists() || a_overlay_mark >= ribbon_segments()) return;
    bool is_front = a_corner.x > 0.0;
    float number = a_overlay_mark + float(is_front);
    Joint joint = ribbon_joint(number);
    float along = clamp((u_time - birth_time() - joint.age) / ribbon_seconds(), 0.0, 1.0);
    vec4 clip = u_projection * (u_view * vec4(joint.position, 1.0));
    vec2 arriving = ribbon_on_screen(joint.arriving, clip), leaving = ribbon_on_screen(joint.leaving, clip);
    vec2 before = direction_of(vec3(arriving, 0.0)).xy, after = direction_of(vec3(leaving, 0.0)).xy;
    if (after == vec2(0.0)) after = before;
    if (before == vec2(0.0)) before = after;

#ifdef OWN_WIDTH
    float width = ribbon_width(along);
#else
    float width = 0.5 * joint.size * (1.0 - along);
#endif
    float pixel = max(clip.w, 0.0);
#ifdef WORLD_SIZE
    float extent = 0.25 * width * u_viewport.y * u_projection[1][1];
#else
    float extent = 0.5 * width * u_pixel_ratio * pixel;
#endif
    vec2 speeds = vec2(length(arriving), length(leaving)) / max(abs(clip.w), 1e-20);
    float span = max(speeds.x, speeds.y) * ribbon_seconds();
    extent = min(extent, 0.5 * span);  // It thins away as its particle comes to rest.
    float reach = max(extent, MIN_HALF_WIDTH * pixel) + MARGIN * pixel;

    // Both segments at a joint end on the same line, so that they neither part nor overlap. That is a mitre or, at
    // a turn too sharp for one, a fold as in a paper ribbon.
    float seconds = ribbon_age(1.5) - ribbon_age(0.5), room = min(speeds.x, speeds.y) * seconds;
    float turn = dot(before, after), overshoot = sqrt(max(1.0 - turn, 1e-12) / max(1.0 + turn, 1e-6));
    bool folds = overshoot > clamp(room / max(reach, 1e-20), 1.01, 3.0);
    vec2 own = is_front ? before : after, both = folds ? own - (is_front ? after : before) : before + after;
    vec2 edge = vec2(-both.y, both.x) / max(dot(both, own), 0.1);
    // Inside a tight bend, stop at the centre of curvature, beyond which the segments would cross.
    if (!folds && overshoot > 0.01 && a_corner.y * (before.x * after.y - before.y * after.x) > 0.0)
        reach = min(reach, room * mix(0.5, 1.0, min(overshoot, 1.0)) / overshoot);
    float end = float(number == ribbon_segments()) - float(number == 0.0);  // 1 at the head, -1 at the tail.
    vec2 offset = a_corner.y * reach * edge + end * MARGIN * pixel * after;
    // Rasterisers round a vertex to as little as a sixteenth of a pixel. Doing that here makes them all agree.
    vec2 corner = (clip.xy * 0.5 * u_viewport + offset) / max(clip.w, 1e-20);
    if (pixel > 0.0 && own != vec2(0.0)) offset += (floor(16.0 * corner + 0.5) / 16.0 - corner) * pixel;
    gl_Position = clip + vec4(2.0 * offset / u_viewport, 0.0, 0.0);
    gl_PointSize = 1.0;

    bool is_outermost = a_overlay_mark == 0.0 || a_overlay_mark == ribbon_segments() - 1.0;
    float speed = is_front ? speeds.x : speeds.y;
    float inside = end != 0.0 ? -MARGIN * pixel : is_outermost ? speed * seconds : pixel;
    v_ribbon_shape = vec4(dot(offset, vec2(-own.y, own.x)), joint.is_lost ? -1e4 * reach : extent, span, inside);
    v_ribbon_along = vec3(along, float(is_front), seconds / ribbon_seconds());
#ifdef OWN_COLOR
    v_ribbon_color = ribbon_color(along);
    v_ribbon_color.rgb *= ribbon_intensity(joint.age / lifetime());
#else
    v_ribbon_color = joint.color * vec4(1.0, 1.0, 1.0, 1.0 - along);
#endif
#ifdef USE_SHEET
    pick_frame(with_epsilon(u_time - birth_time(), u_time));
#endif
}

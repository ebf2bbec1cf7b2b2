uniform highp sampler2D u_frame_times;  // A texel for each frame: its time, and that of the next.
uniform vec2 u_frame_times_size;
uniform vec2 u_frames_layout;  // The width of a texture of frames, and the texels that each frame takes up.
uniform vec2 u_positions_frames_keys;  // The first frame in the textures, and how many they hold.

vec4 texel_at(highp sampler2D image, vec2 size, float number) {
    float line = floor((number + 0.5) / size.x), column = number - line * size.x;
    float carry = step(size.x, column) - step(column, -0.5);  // However the GPU rounded the division.
    return texture2D(image, (vec2(column - carry * size.x, line + carry) + 0.5) / size);
}

vec4 in_frame(highp sampler2D frames, float frame) {
    float first = u_positions_frames_keys.x, count = u_positions_frames_keys.y;
    vec2 size = vec2(u_frames_layout.x, ceil((count * u_frames_layout.y - 0.5) / u_frames_layout.x));
    return texel_at(frames, size, min(frame - first, count - 1.0) * u_frames_layout.y + a_row);
}

// A time as a frame, the weight of the next frame, and how fast that weight grows.
struct Between {
    float frame, weight, rate;
};

Between between_frames(float t) {
    float frame = u_positions_frames_keys.x, slack = 4e-7 * t;  // Rounding must not miss a frame's own time.
#ifdef SEARCHES
    float last = frame + u_positions_frames_keys.y - 2.0;
    for (int i = 0; i < 24; i++) {
        if (frame >= last) break;
        float middle = ceil(0.5 * (frame + last));
        if (texel_at(u_frame_times, u_frame_times_size, middle).x <= t + slack) frame = middle;
        else last = middle - 1.0;
    }
#endif
    vec2 times = texel_at(u_frame_times, u_frame_times_size, frame).xy;
    float share = t + slack >= times.y ? 1.0 : t - slack <= times.x ? 0.0 : (t - times.x) / (times.y - times.x);
    float rate = 1.0 / (times.y - times.x);
#ifdef SMOOTH
    return Between(frame, share * share * (3.0 - 2.0 * share), 6.0 * share * (1.0 - share) * rate);
#endif
#ifdef STEP
    return Between(frame, floor(share), rate);
#endif
#ifdef LINEAR
    return Between(frame, share, rate);
#endif
}

Between shown_frames;  // Set by state_at, for the looks that are recorded too.

vec4 blend_frames(vec4 before, vec4 after) {
    return shown_frames.weight == 1.0 ? after : before + shown_frames.weight * (after - before);
}

vec4 recorded(highp sampler2D frames) {
    return blend_frames(in_frame(frames, shown_frames.frame), in_frame(frames, shown_frames.frame + 1.0));
}

float known_value(vec4 texel) { return texel.w > 0.0 ? 3e38 : texel.x; }  // As ByValue marks a missing one.

// A texel's w is 1 where the particle is absent. The fault 0.5 hides it and its ribbon, but counts as no failure.
State state_at(float age) {
    shown_frames = between_frames(age);
    vec4 before = in_frame(u_positions_frames, shown_frames.frame);
    vec4 after = in_frame(u_positions_frames, shown_frames.frame + 1.0);
    vec4 now = blend_frames(before, after);
    vec3 velocity = (after - before).xyz * (before.w + after.w > 0.0 ? 0.0 : shown_frames.rate);
    return State(u_frames_origin + now.xyz, velocity, now.w > 0.0 ? 0.5 : 0.0);
}

// The table row to show after `seconds`, the row that follows it, and how much of that to blend in.
vec3 frame_at(Sheet sheet, float seconds) {
    float cycles = seconds / sheet.cycle;
    float played = frames_played(sheet, sheet.wraps ? cycles : min(cycles, 0.999999));
    // The half keeps mod() away from whole multiples, where its rounding can go either way.
    float frame = floor(mod(floor(played) + 0.5, sheet.frames));
    float next = frame + 1.0 < sheet.frames ? frame + 1.0 : sheet.wraps ? 0.0 : frame;
    return vec3(sheet.row + frame, sheet.row + next, sheet.blends ? fract(played) : 0.0);
}

// `seconds`, read from a clock at `time`, with its float rounding forgiven: a frame due at 0.3 s shows at 0.3 s.
float with_epsilon(float seconds, float time) {
    return seconds + 4e-7 * max(abs(time), seconds);
}

varying vec4 v_next_cell;
varying float v_blend;

// The row of the table that this particle shows. The fragment shader blends in the frame that follows.
float pick_row(Particle p, float pixels) {
    vec3 frame = frame_at(sheet(), with_epsilon(p.age, u_time));
    v_next_cell = atlas_cell(frame.y, pixels);
    v_blend = frame.z;
    return frame.x;
}

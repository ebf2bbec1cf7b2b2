uniform float u_clock_sheet;  // Seconds into the present cycle.
varying vec4 v_corners;
varying float v_blend;

void pick_frame() {
    vec3 frame = frame_at(sheet(), with_epsilon(u_clock_sheet, 0.0));
    v_corners = vec4(atlas_lookup(frame.x, 2.0), atlas_lookup(frame.y, 2.0));
    v_blend = frame.z;
}

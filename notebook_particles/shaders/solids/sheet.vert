uniform float u_clock_sheet;  // Seconds into the present cycle.
varying vec3 v_frame;

void pick_frame() {
    v_frame = frame_at(sheet(), forgiven(u_clock_sheet, 0.0));
}

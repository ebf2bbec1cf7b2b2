uniform float u_texture_cycle;  // How long the sheet takes to play (s).
uniform float u_first_frame;  // Where in the sheet it starts, from 0 to 1.
varying vec4 v_corners;
varying float v_blend;

void pick_frame(float seconds) {
    vec3 frame = frame_at(sheet(), seconds);
    v_corners = vec4(atlas_lookup(frame.x, 2.0), atlas_lookup(frame.y, 2.0));
    v_blend = frame.z;
}

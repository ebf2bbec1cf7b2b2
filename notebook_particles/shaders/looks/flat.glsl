varying vec3 v_to_u, v_to_v, v_to_w;

// For a sprite that lies in a plane: this pixel's place in it, from -1 to 1, and then half the sprite's size in
// pixels, at the scale that it has here. Interpolated coordinates would differ from one driver to another.
vec4 in_plane(vec2 from_centre) {
    vec3 pixel = vec3(from_centre, 1.0);
    float nearness = max(dot(v_to_w, pixel), 1e-9);
    vec2 uv = vec2(dot(v_to_u, pixel), dot(v_to_v, pixel)) / nearness;
    vec2 slope = vec2(length(v_to_u.xy - uv.x * v_to_w.xy), length(v_to_v.xy - uv.y * v_to_w.xy));
    return vec4(uv, nearness / max(slope, 1e-12));
}

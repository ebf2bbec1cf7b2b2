uniform sampler2D u_atlas;
varying vec4 v_cell;
varying vec4 v_next_cell;
varying float v_blend;

vec4 look_up(vec2 uv) {
#ifdef USE_NEAREST
    uv = nearest(v_cell, uv);
#endif
    vec4 now = texture2D(u_atlas, v_cell.xy + uv * v_cell.zw);
    return mix(now, texture2D(u_atlas, v_next_cell.xy + uv * v_next_cell.zw), v_blend);
}

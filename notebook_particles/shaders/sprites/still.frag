uniform sampler2D u_atlas;
varying vec4 v_cell;

vec4 look_up(vec2 uv) {
#ifdef USE_NEAREST
    uv = nearest(v_cell, uv);
#endif
    return texture2D(u_atlas, v_cell.xy + uv * v_cell.zw);
}

varying vec4 v_corners;  // In the atlas, of this frame and of the next.
varying float v_blend;

vec4 texel(vec2 uv, float pixels) {
    vec4 now = image(v_corners.xy, uv, pixels);
#ifdef USE_FRAME_BLENDING
    now = mix(now, image(v_corners.zw, uv, pixels), v_blend);
#endif
    return now;
}

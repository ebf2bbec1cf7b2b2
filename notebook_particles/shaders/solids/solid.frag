varying vec2 v_uv;
varying float v_area;
varying float v_light;
varying vec3 v_color;

void main() {
    // Width and height each shrink with depth, and the line of sight in v_area grew with it.
    float nearness = gl_FragCoord.w;  // 1 / depth
    float pixels = v_area * nearness * nearness * nearness;
#ifdef USE_TILING
    vec2 uv = fract(v_uv);
#else
    vec2 uv = clamp(v_uv, 0.0, 1.0);
#endif
    vec3 color = mix(u_base_color.rgb, texel(uv, pixels).rgb, u_texture_mix);
#ifdef USE_COLORS
    color *= v_color;
#endif
#ifdef USE_SHADING
    color *= v_light;
#endif
    gl_FragColor = vec4(color, 1.0);
}

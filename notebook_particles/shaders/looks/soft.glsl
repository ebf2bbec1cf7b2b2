uniform highp sampler2D u_solid_depth;  // Red is the nearest solid's distance. Alpha is 0 where there is none.
uniform vec2 u_viewport;
varying float v_depth, v_soft;

// Soft particles: 0 where the sprite meets a solid, rising to 1 where it is v_soft in front.
float soft_fade() {
#ifdef HAS_SOLIDS
    vec4 solid = texture2D(u_solid_depth, gl_FragCoord.xy / u_viewport);
    if (solid.a > 0.5 && v_soft > 0.0) return smoothstep(0.0, v_soft, solid.r - v_depth);
#endif
    return 1.0;
}

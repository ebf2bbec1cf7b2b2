varying float v_light;
varying vec3 v_color;

void main() {
    gl_FragColor = vec4(u_base_color.rgb, 1.0);
#ifdef USE_COLORS
    gl_FragColor.rgb *= v_color;
#endif
#ifdef USE_SHADING
    gl_FragColor.rgb *= v_light;
#endif
}

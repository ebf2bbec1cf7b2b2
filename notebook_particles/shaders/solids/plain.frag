varying float v_light;

void main() {
    gl_FragColor = vec4(u_base_color.rgb, 1.0);
#ifdef USE_SHADING
    gl_FragColor.rgb *= v_light;
#endif
}

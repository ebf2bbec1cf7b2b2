uniform vec4 u_base_color;
varying float v_light;

void main() {
    gl_FragColor = vec4(SHADED ? v_light * u_base_color.rgb : u_base_color.rgb, 1.0);
}

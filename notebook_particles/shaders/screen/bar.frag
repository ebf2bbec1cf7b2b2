varying vec4 v_color;
varying float v_share;

void main() {
    gl_FragColor = v_share < -0.5 ? v_color : premultiplied(bar_map(clamp(v_share, 0.0, 1.0)));
}

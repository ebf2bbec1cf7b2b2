varying mediump float v_overlay_opacity;

void main() {
    draw_main();
    gl_FragColor *= v_overlay_opacity;
}

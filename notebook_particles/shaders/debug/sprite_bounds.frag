void main() {
    gl_FragColor = vec4(0.25, 0.9, 0.35, 1.0) * outline(in_sprite().xy, in_sprite().zw);
}

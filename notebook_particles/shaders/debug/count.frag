// Added up, these count the fragments in each pixel. A power of two adds without rounding.
void main() {
    gl_FragColor = vec4(1.0 / 256.0);
}

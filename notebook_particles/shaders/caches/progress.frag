#version 100
precision highp float;

void main() {
    gl_FragColor = vec4(1.0);
}

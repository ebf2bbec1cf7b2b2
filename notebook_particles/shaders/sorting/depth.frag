#version 100
precision highp float;

varying vec3 v_depth_bytes;

void main() {
    gl_FragColor = vec4(v_depth_bytes, 1.0);
}

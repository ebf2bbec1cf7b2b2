uniform mat4 u_projection;

// A solid's distance in front of the eye, for soft particles.
void main() {
    vec4 window = gl_FragCoord;  // Arithmetic on gl_FragCoord alone is mediump, which Mesa rounds to 16 bits.
    float parallel = (u_projection[3][2] - (2.0 * window.z - 1.0)) / u_projection[2][2];
    gl_FragColor = vec4(u_projection[3][3] == 0.0 ? 1.0 / window.w : parallel, 0.0, 0.0, 1.0);
}

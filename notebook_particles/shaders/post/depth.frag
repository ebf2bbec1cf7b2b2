uniform mat4 u_projection;

// A solid's distance in front of the eye, for soft particles.
void main() {
    float parallel = (u_projection[3][2] - (2.0 * gl_FragCoord.z - 1.0)) / u_projection[2][2];
    gl_FragColor = vec4(u_projection[3][3] == 0.0 ? 1.0 / gl_FragCoord.w : parallel, 0.0, 0.0, 1.0);
}

varying vec4 v_ribbon_shape;
varying vec3 v_ribbon_along;

// Red is u, towards the head, and green is v, across.
void main() {
    vec2 shape = v_ribbon_shape.xy * gl_FragCoord.w;
    float v = clamp(0.5 + 0.5 * shape.x / max(shape.y, 0.5), 0.0, 1.0);
    gl_FragColor = vec4(1.0 - v_ribbon_along.x, v, 0.25, 1.0) * clamp(shape.y - abs(shape.x) + 0.5, 0.0, 1.0);
}

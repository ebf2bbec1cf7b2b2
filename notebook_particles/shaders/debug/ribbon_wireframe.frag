varying vec4 v_ribbon_shape;
varying vec3 v_ribbon_along;

// Both edges, and a rung at the start of each segment.
void main() {
    vec3 shape = v_ribbon_shape.xyz * gl_FragCoord.w;
    float inside = shape.y - abs(shape.x), rung = v_ribbon_along.y * shape.z * v_ribbon_along.z;
    float line = clamp(1.5 - min(inside, rung), 0.0, 1.0) * clamp(inside + 0.5, 0.0, 1.0);
    gl_FragColor = vec4(0.4, 0.8, 1.0, 1.0) * 0.8 * line;
}

uniform float u_time;  // Seconds. A loop is drawn once for each generation, each with its own time.

#define TAU 6.28318530718

#define unorm16(stored) ((stored + 0.5) / 65536.0)  // A random attribute as a fraction from 0 to 1.

// 0 before `from`, 1 after `to`, and straight in between.
float ramp(float from, float to, float x) {
    return clamp((x - to) / max(to - from, 1e-6) + 1.0, 0.0, 1.0);
}

// Like normalize, but zero stays zero. It is scaled first, so that its square stays within float32.
vec3 direction_of(vec3 v) {
    v /= max(max(abs(v.x), abs(v.y)), max(abs(v.z), 1e-37));
    return v / max(length(v), 1e-18);
}

// GLSL lets sin() be wrong in the fourth digit, and drivers differ. This Taylor series is the same on all.
vec3 sin3(vec3 angle) {
    vec3 x = TAU * (abs(fract(angle / TAU - 0.25) - 0.5) - 0.25), q = x * x;  // Folded into -90 to 90 degrees.
    vec3 tail = -1.0 / 5040.0 + q * (1.0 / 362880.0 - q / 39916800.0);
    return x * (1.0 + q * (-1.0 / 6.0 + q * (1.0 / 120.0 + q * tail)));
}
vec3 cos3(vec3 angle) { return sin3(angle + 0.25 * TAU); }

// The same under the names that formulas use.
vec3 sine(vec3 angle) { return sin3(angle); }
vec3 cosine(vec3 angle) { return cos3(angle); }
vec2 sine(vec2 angle) { return sin3(angle.xyy).xy; }
vec2 cosine(vec2 angle) { return cos3(angle.xyy).xy; }
float sine(float angle) { return sin3(vec3(angle)).x; }
float cosine(float angle) { return cos3(vec3(angle)).x; }

vec2 circle(float angle) { return sin3(vec3(angle + 0.25 * TAU, angle, 0.0)).xy; }  // (cos, sin)

// The unit vector at right angles to a unit `axis`, a fraction `turn` of the way round it.
vec3 perpendicular(vec3 axis, float turn) {
    vec3 side = length(axis.xy) > 1e-6 ? normalize(vec3(-axis.y, axis.x, 0.0)) : vec3(1.0, 0.0, 0.0);
    vec2 on = circle(TAU * turn);
    return side * on.x + cross(axis, side) * on.y;
}

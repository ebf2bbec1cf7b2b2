uniform float u_time;  // Seconds. A loop is drawn once for each generation, each with its own time.

const float TAU = 6.28318530718;

struct State {
    vec3 position;
    vec3 velocity;
    float fault;  // 0, or why the path could not be followed: 1 out of steps, 2 blown up.
};

// A stored random number, 0 to 65535, as a fraction between 0 and 1.
float unorm16(float stored) { return (stored + 0.5) / 65536.0; }
vec2 unorm16(vec2 stored) { return (stored + 0.5) / 65536.0; }
vec3 unorm16(vec3 stored) { return (stored + 0.5) / 65536.0; }
vec4 unorm16(vec4 stored) { return (stored + 0.5) / 65536.0; }

// 0 before `from`, 1 after `to`, and straight in between.
float ramp(float from, float to, float x) {
    return clamp((x - to) / max(to - from, 1e-6) + 1.0, 0.0, 1.0);
}

// Like normalize, but zero stays zero.
vec3 direction_of(vec3 v) {
    return v / max(length(v), 1e-18);
}

// GLSL lets sin() be wrong in the fourth digit, and drivers differ. This Taylor series is the same on all.
vec3 sine(vec3 angle) {
    vec3 x = TAU * (abs(fract(angle / TAU - 0.25) - 0.5) - 0.25);  // Folded into -90 to 90 degrees.
    vec3 q = x * x;
    return x * (1.0 + q * (-1.0 / 6.0 + q * (1.0 / 120.0 + q * (-1.0 / 5040.0 + q * (1.0 / 362880.0 - q / 39916800.0)))));
}
vec3 cosine(vec3 angle) { return sine(angle + 0.25 * TAU); }
float sine(float angle) { return sine(vec3(angle)).x; }
float cosine(float angle) { return sine(angle + 0.25 * TAU); }

// (cos, sin): the point on the unit circle at an angle in radians.
vec2 circle(float angle) {
    return sine(vec3(angle + 0.25 * TAU, angle, 0.0)).xy;
}

// Where a particle is, `age` seconds after `start`, under constant acceleration.
State ballistic(State start, vec3 acceleration, float age) {
    vec3 position = start.position + start.velocity * age + 0.5 * acceleration * age * age;
    return State(position, start.velocity + acceleration * age, start.fault);
}

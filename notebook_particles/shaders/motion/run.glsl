// An integration under way: all that it takes to go on from its last whole step.
struct Run {
    State state;
    vec3 origin, heading;  // Where it was launched, and its last velocity that was not zero.
    vec2 clock;  // Its age in 1024ths of its life, whole and fractional, so that short steps are not rounded away.
    float next_step;  // Seconds.
    float extent, top_speed;  // The scales that errors are measured against.
    float debt;  // How many steps it has taken beyond its allowance.
    float roughness;  // How long the force has kept jumping.
    float rested;  // Seconds spent lying still on a collider.
    bool has_hit;
    vec2 carry;  // What rounding has taken from the position and from the velocity; see add_compensated().
    bool is_final;  // No later frame will go on from its steps, so their errors do not add up.
};

// One attempt at a step. A mat3 holds a position and a velocity, or how fast the two change, in its first columns.
struct Trial {
    mat3 change;
    mat3 error;
    mat3 spread;  // How much the rates of change varied during the step.
};

const float STILL = 1e-30;  // A particle at rest is given this speed along its heading, for its sprite to follow.
const float ENDED = -1.0;  // In place of a fault: it died on impact.

const float NO_CARRY = 8421504.0;  // Three bytes of 128.

// The largest component. Unlike length(), it squares nothing, so it works at any scale.
float largest(vec3 v) { return max(max(abs(v.x), abs(v.y)), abs(v.z)); }

// False for NaN too.
bool is_finite(mat3 y) { return dot(abs(y[0]) + abs(y[1]), vec3(1.0)) < 1e19; }

Run start_run(State s, float first_step) {
    return Run(s, s.position, s.velocity, vec2(0.0), first_step, 0.0, largest(s.velocity), 0.0, 0.0, 0.0, false, vec2(NO_CARRY), false);
}

// Kahan summation, without which rounding alone would spoil fifty orbits. `carry` holds a byte for each axis: what
// the last sum lost, in 127ths of the most that it could have.
vec3 add_compensated(vec3 value, vec3 change, inout float carry) {
    const vec3 BYTES = vec3(1.0, 256.0, 65536.0);
    const float UNIT = 6e-8 / 127.0;
    change += (mod(floor(carry / BYTES), 256.0) - 128.0) * UNIT * abs(value);
    vec3 sum = value + change;
    vec3 lost = (change - (sum - value)) / (UNIT * abs(sum) + 1e-36);
    carry = dot(floor(clamp(lost, -127.0, 127.0) + 128.5), BYTES);
    return sum;
}

vec3 shown_velocity(Run run) {
    if (largest(run.state.velocity) > 2.0 * STILL) return run.state.velocity;
    return largest(run.heading) > 2.0 * STILL ? run.heading / largest(run.heading) * STILL : run.heading;
}

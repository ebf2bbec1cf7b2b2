uniform float u_time_origin;  // The effect's time less u_time: a whole number of a loop's periods (s).

float effect_time(float t) { return u_time_origin + t; }

// On the effect's clock: the launch of the particle that is being moved, and a moment inside its current step.
float launched_at = 0.0, during_step = 0.0;

// The earlier of `age` and the particle's age at a key, unless that key is no later than the age `now`.
float next_key(float age, float key, float now) {
    return key - launched_at > now * 1.000001 ? min(age, key - launched_at) : age;
}

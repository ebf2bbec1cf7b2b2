// How far a value lies from `low` to `high`, from 0 to 1.
float share_of(float value, float low, float high) {
    return high == low ? step(low, value) : (clamp(value, min(low, high), max(low, high)) - low) / (high - low);
}

// Not length(), whose squares leave float32's range in very large or very small units.
float speed_of(vec3 velocity) { return dot(velocity, direction_of(velocity)); }

float is_known(float value) { return step(value, 1e38); }  // A missing value is stored as 3e38.

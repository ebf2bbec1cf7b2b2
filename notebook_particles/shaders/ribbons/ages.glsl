// The particle is sampled at the ribbon's two ends, numbered 0 and segments + 1, and in the middle of each segment.
float ribbon_age(float number) {
    float age = u_time - birth_time();
    float head = max(age_before(lifetime()), 0.0);
    float share = clamp((number - 0.5) / ribbon_segments(), 0.0, 1.0);
    return mix(clamp(age - ribbon_seconds(), 0.0, head), clamp(age, 0.0, head), share);
}

bool ribbon_exists() {
    float age = u_time - birth_time();
    return age > 0.0 && age < lifetime() + ribbon_seconds();
}

// Each sample has a stored state of its own, which follows the particle at a distance.
float wanted_age() { return ribbon_exists() ? age_before(ribbon_age(a_overlay_mark)) : -1.0; }

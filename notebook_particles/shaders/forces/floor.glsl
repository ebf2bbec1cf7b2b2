const float NEVER = 1e30;

// When height + speed t + pull t^2 / 2 next falls to zero. Each form avoids subtracting near equals.
float time_to_fall(float height, float speed, float pull) {
    float discriminant = speed * speed - 2.0 * pull * height;
    if (discriminant < 0.0) return NEVER;
    if (speed < 0.0) return 2.0 * height / (sqrt(discriminant) - speed);
    return pull < 0.0 ? (speed + sqrt(discriminant)) / -pull : NEVER;
}

// The velocity just after an impact. Ever lower bounces end in a finite time, after endlessly many
// impacts; by then any friction at all has taken the whole horizontal speed.
vec3 bounce_off(vec3 velocity, float pull, float bounce, float friction) {
    vec3 after = velocity * vec3(1.0 - friction, -bounce, 1.0 - friction);
    if (after.y >= -pull * 2e-5) return after;
    return friction > 0.0 ? vec3(0.0) : vec3(after.x, 0.0, after.z);
}

// What is left of an acceleration for a particle that lies on the floor.
vec3 resting_acceleration(vec3 acceleration, float friction) {
    if (acceleration.y >= 0.0) return acceleration;
    return friction > 0.0 ? vec3(0.0) : vec3(acceleration.x, 0.0, acceleration.z);
}

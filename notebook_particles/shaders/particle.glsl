struct Particle {
    bool alive;
    vec3 position, velocity;
    vec4 color;  // Straight alpha, with the fade applied.
    float age, life, size, angle, fault;  // Life runs from 0 to 1. The angle is in degrees, anticlockwise.
};

// Everything about this particle at time t. The 4e-7 forgives rounding: at t = 0.3, a life from 0.1 for 0.2 s is over.
Particle particle_at(float t) {
    float age = t - birth_time(), rounded = age + 4e-7 * abs(t);
    if (rounded >= 0.0) age = max(age, 0.0);
    if (rounded < 0.0 || rounded >= lifetime())
        return Particle(false, vec3(0.0), vec3(0.0), vec4(0.0), age, step(0.0, rounded), 0.0, 0.0, 0.0);
    State now = state_at(age);
    float life = age / lifetime();
#ifdef COLOR_BY_STATE
    vec4 faded = color(life, now);
    faded.a *= min((lifetime() - age) / max(min(fade_time(), lifetime()), 1e-20), 1.0);
#else
    vec4 faded = color(life) * vec4(vec3(1.0), min((lifetime() - age) / max(min(fade_time(), lifetime()), 1e-20), 1.0));
#endif
#ifdef USE_INTENSITY
    faded.rgb *= intensity(life);
#endif
#ifdef USE_ROTATION
#ifdef USE_AIM
#ifdef USE_FACING
    vec3 heading = velocity() * plane_axes();
    float angle = degrees(atan(heading.y, heading.x + 1e-20)) + rotation(life);
#else
    float angle = degrees(atan(velocity().y, velocity().x + 1e-20)) + rotation(life);
#endif
#else
    float angle = rotation(life);
#endif
#ifdef USE_COLLIDERS
    angle += spin() * (age - seconds_at_rest);
#else
    angle += spin() * age;
#endif
#ifdef SIZE_BY_STATE
    return Particle(now.fault == 0.0, now.position, now.velocity, faded, age, life, size(life, now), angle, now.fault);
#else
    return Particle(now.fault == 0.0, now.position, now.velocity, faded, age, life, size(life), angle, now.fault);
#endif
#else
#ifdef SIZE_BY_STATE
    return Particle(now.fault == 0.0, now.position, now.velocity, faded, age, life, size(life, now), 0.0, now.fault);
#else
    return Particle(now.fault == 0.0, now.position, now.velocity, faded, age, life, size(life), 0.0, now.fault);
#endif
#endif
}

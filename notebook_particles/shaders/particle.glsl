struct Particle {
    bool alive;
    float age;
    vec3 position;
    vec3 velocity;
    float size;
    vec4 color;  // Straight alpha, with the fade applied.
    float angle;  // Degrees, anticlockwise.
    float life;  // 0 at launch, 1 at death.
    float fault;
};

// Everything about this particle at time t, from its launch values alone.
Particle particle_at(float t) {
    float age = t - birth_time();
    // Forgive float rounding, so that at t = 0.3 a particle with launch 0.1 and lifetime 0.2 is dead everywhere.
    float rounded = age + 4e-7 * abs(t);
    if (rounded < 0.0) return Particle(false, age, vec3(0.0), vec3(0.0), 0.0, vec4(0.0), 0.0, 0.0, 0.0);
    age = max(age, 0.0);
    if (rounded >= lifetime()) return Particle(false, age, vec3(0.0), vec3(0.0), 0.0, vec4(0.0), 0.0, 1.0, 0.0);

    State now = state_at(age);
    float life = age / lifetime();
    float fade = min((lifetime() - age) / max(min(fade_time(), lifetime()), 1e-20), 1.0);
    vec4 faded = color(life) * vec4(1.0, 1.0, 1.0, fade);
    float angle = aim() + rotation(life) + spin() * age;
    return Particle(now.fault == 0.0, age, now.position, now.velocity, size(life), faded, angle, life, now.fault);
}

Particle particle;  // Effect.state and the live count read this.

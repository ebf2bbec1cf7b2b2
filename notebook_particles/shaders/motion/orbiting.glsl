// A circle about the place that the particle would otherwise be.
State add_orbit(State s, float age) {
    float span = max(lifetime(), 1e-9);
    float life = age / span;
    vec3 axis = normalize(orbit_normal());
    vec3 outward = perpendicular(axis, (orbit_angle() + orbit_rate() * age) / 360.0);
    float before = max(life - 0.002, 0.0);
    float after = min(life + 0.002, 1.0);
    float widening = (orbit_radius(after) - orbit_radius(before)) / ((after - before) * span);
    s.position += orbit_radius(life) * outward;
    s.velocity += widening * outward + orbit_radius(life) * radians(orbit_rate()) * cross(axis, outward);
    return s;
}

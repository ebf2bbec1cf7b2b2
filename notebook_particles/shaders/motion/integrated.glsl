// Steps from launch, each as long as its error allows, and cut short at an impact.
State move(State s, float age) {
    const float TOLERANCE = 5e-6;  // For one step, as a share of the path's extent and top speed.
    vec3 origin = s.position;
    float extent = 1e-3 * max(length(origin), 1.0);
    float top_speed = max(length(s.velocity), 1e-3);
    float next_step = fixed_steps() ? age / steps() : 0.02;
    float t = 0.0;
    vec3 a1 = net_acceleration(s, s.position, s.velocity, t);
    land(s, a1, t);

    for (int attempt = 0; attempt < 4096; attempt++) {
        if (t >= age || s.fault != 0.0) break;
        float h = min(min(next_step, age - t), until_impact(s, a1));
        vec3 v4, a4, bent;
        State end = runge_kutta(s, a1, t, h, v4, a4, bent);

        // The next step starts with this evaluation anyway. How far it is from a4 measures the error.
        vec3 a5 = net_acceleration(s, end.position, end.velocity, t + h);
        float reach = max(extent, distance(end.position, origin));
        float speed = max(top_speed, length(end.velocity));
        float error = distance(v4, end.velocity) / reach + distance(a4, a5) / speed;
        // That misses a force that switches on within the step; a sharp bend in the samples shows it.
        float bend = length(bent);
        if (bend > 0.5 * distance(a1, a4)) error += 0.1 * bend / (speed + 0.05 * bend);
        error *= h / (6.0 * TOLERANCE);

        bool finite = is_finite(end) && length(a5) < 1e18;
        float sunk = time_sunk(end);
        if (finite && (fixed_steps() || error <= 1.0) && sunk == 0.0) {
            t = age - t <= 1.0001 * h ? age : t + h;
            s = end;
            a1 = a5;
            land(s, a1, t);
            extent = reach;
            top_speed = speed;
            float allowed = h * min(0.9 / sqrt(sqrt(error + 1e-9)), 3.0);
            next_step = fixed_steps() ? age / steps() : min(h < next_step ? next_step : allowed, 0.1);
        } else {
            float shorter = fixed_steps() || error <= 1.0 ? 1.0 - sunk / h : 0.9 / sqrt(sqrt(error));
            next_step = h * (finite ? clamp(shorter, 0.2, 0.99999) : 0.2);
            if (!finite && fixed_steps() || sunk == 0.0 && next_step < 2e-7 * t + 1e-10) s.fault = 2.0;
        }
    }
    if (t < age && s.fault == 0.0) s.fault = 1.0;
    return s;
}

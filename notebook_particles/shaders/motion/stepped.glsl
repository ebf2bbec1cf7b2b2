// Equal steps from launch, however wrong they are.
State move(State s, float age) {
    float h = age / steps();
    vec3 v4, a4, bend;
    for (float done = 0.0; done < 1024.0; done++) {
        if (done >= steps()) break;
        s = runge_kutta(s, force(s.position, s.velocity, done * h), done * h, h, v4, a4, bend);
    }
    if (!is_finite(s)) s.fault = 2.0;
    return s;
}

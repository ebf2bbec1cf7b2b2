// Equal steps from launch, however wrong they are.
State move(State s, float age) {
#ifdef USE_KEYS
    until_key(0.0);
#endif
    float h = age / steps();
    mat3 y = mat3(s.position, s.velocity, vec3(0.0));
    for (float done = 0.0; done < 1024.0; done++) {
        if (done >= steps()) break;
        y += runge_kutta(y, slope(y, done * h), done * h, h);
    }
    return State(y[0], rates(y, age)[0], is_finite(y) ? s.fault : 2.0);
}

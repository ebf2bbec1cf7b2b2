// The change in one step of classic fourth-order Runge-Kutta, `h` seconds long, from y at age t with slope k1.
mat3 runge_kutta(mat3 y, mat3 k1, float t, float h) {
    mat3 k2 = slope(y + 0.5 * h * k1, t + 0.5 * h);
    mat3 k3 = slope(y + 0.5 * h * k2, t + 0.5 * h);
    mat3 k4 = slope(y + h * k3, t + h);
    return h / 6.0 * (k1 + 2.0 * (k2 + k3) + k4);
}

Trial try_step(mat3 y, mat3 k1, float t, float h) { return Trial(runge_kutta(y, k1, t, h), mat3(0.0), mat3(0.0)); }

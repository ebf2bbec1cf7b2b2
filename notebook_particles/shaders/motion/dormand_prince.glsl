// One fifth-order Runge-Kutta step of Dormand and Prince, `h` seconds long, from y at age t, where the slope is k1.
// The same slopes give a fourth-order step, and the difference between the two estimates the error.
Trial try_step(mat3 y, mat3 k1, float t, float h) {
    mat3 k2 = slope(y + h * (0.2 * k1), t + 0.2 * h);
    mat3 d2 = k2 - k1;  // Sums of differences lose fewer digits than sums of slopes.
    mat3 d3 = slope(y + h * (0.3 * k1 + 0.225 * d2), t + 0.3 * h) - k1;
    mat3 d4 = slope(y + h * (0.8 * k1 - 56.0 / 15.0 * d2 + 32.0 / 9.0 * d3), t + 0.8 * h) - k1;
    mat3 sum = 8.0 / 9.0 * k1 - 25360.0 / 2187.0 * d2 + 64448.0 / 6561.0 * d3 - 212.0 / 729.0 * d4;
    mat3 d5 = slope(y + h * sum, t + 8.0 / 9.0 * h) - k1;
    sum = k1 - 355.0 / 33.0 * d2 + 46732.0 / 5247.0 * d3 + 49.0 / 176.0 * d4 - 5103.0 / 18656.0 * d5;
    mat3 d6 = slope(y + h * sum, t + h) - k1;
    // The last weight is 11 / 84, less what rounding adds to the others. Otherwise every orbit would slowly shrink.
    mat3 change = h * (k1 + (500.0 / 1113.0 * d3 + 125.0 / 192.0 * d4 - 2187.0 / 6784.0 * d5 + 0.13095236 * d6));
    mat3 d7 = slope(y + change, t + h) - k1;
    sum = 71.0 / 1920.0 * d4 - 71.0 / 16695.0 * d3 - 17253.0 / 339200.0 * d5 + 22.0 / 525.0 * d6 - 0.025 * d7;
    mat3 spread = mat3(abs(d3[0]) + abs(d4[0]) + abs(d7[0]), abs(d3[1]) + abs(d4[1]) + abs(d7[1]), vec3(0.0));
    return Trial(change, h * sum, h * spread);
}

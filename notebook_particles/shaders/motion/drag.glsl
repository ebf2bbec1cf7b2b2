// The exact solution of dv/dt = a - k v. `coast` and `fall` are 1 and 1/2 without drag, and shrink with it.
State move(State start, float age) {
    float z = drag() * age;
    float coast, fall;
    if (z < 0.5) {  // 1 - exp(-z) would lose its digits here, so use the series.
        float tail = 1.0 / 120.0 - z * (1.0 / 720.0 - z * (1.0 / 5040.0 - z / 40320.0));
        fall = 0.5 - z * (1.0 / 6.0 - z * (1.0 / 24.0 - z * tail));
        coast = 1.0 - z * fall;
    } else {
        coast = (1.0 - exp(-z)) / z;
        fall = (1.0 - coast) / z;
    }
    float kept = exp(-min(z, 50.0));  // Never quite 0, so that a sprite keeps its heading.
    return State(
        start.position + start.velocity * age * coast + acceleration() * age * age * fall,
        start.velocity * kept + acceleration() * age * coast,
        start.fault);
}

// With no floor, nothing interrupts a step.
vec3 net_acceleration(State s, vec3 p, vec3 v, float t) { return force(p, v, t); }
float until_impact(State s, vec3 a) { return 1e30; }
float time_sunk(State s) { return 0.0; }
void land(inout State s, inout vec3 a, float t) {}

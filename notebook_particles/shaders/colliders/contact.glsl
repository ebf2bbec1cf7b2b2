// A collider's surface, as seen from one particle.
struct Wall {
    float gap;  // The distance to it; negative inside it.
    vec3 nearest, normal;
    float curvature, bounce, friction;
};

// The walls that hold the particle up during this step, as directions at right angles to each other.
struct Support {
    float count;
    mat3 normals;
    vec3 origin;
    float curvature;  // Of the first.
    vec3 grip;  // The normal of a wall with friction, which holds a particle still for as long as it is pressed on.
};

const float NEVER = 1e30;
Support support;
float seconds_at_rest = 0.0;

Support unsupported() { return Support(0.0, mat3(0.0), vec3(0.0), 0.0, vec3(0.0)); }

// Near enough to count as touching, and slow enough to count as at rest, on the path's own scale.
float contact_gap(Run run, Wall w) { return 1e-6 * run.extent + 3e-7 * dot(abs(w.nearest), abs(w.normal)) + 1e-30; }
float contact_speed(Run run) { return 2e-5 * run.top_speed; }

bool is_resting(Run run, Wall w) {
    float gap = contact_gap(run, w) + (w.curvature > 0.0 ? 1e-5 / w.curvature : 0.0);
    return w.gap <= gap && abs(dot(run.state.velocity, w.normal)) <= contact_speed(run);
}

// What is left of the rates of change `k` at p, once the walls have pushed back.
mat3 supported(mat3 k, vec3 p) {
    vec3 a = k[1], first = direction_of(support.normals[0] + support.curvature * (p - support.origin));
    if (dot(a, support.grip) < 0.0) return mat3(k[0], vec3(0.0), vec3(0.0));
    a -= min(dot(a, first) + support.curvature * dot(k[0], k[0]), 0.0) * first;
    a -= min(dot(a, support.normals[1]), 0.0) * support.normals[1];
    a -= min(dot(a, support.normals[2]), 0.0) * support.normals[2];
    return mat3(k[0], a, vec3(0.0));
}

// Ever lower bounces end in a finite time, after endlessly many impacts. By then any friction at all has taken
// the whole speed along the wall. From there the wall holds the particle for as long as `a` presses it on.
void rest_on(inout Run run, vec3 a, Wall w) {
    if (!is_resting(run, w)) return;
    vec3 v = w.friction > 0.0 ? vec3(0.0) : run.state.velocity;
    vec3 left = supported(mat3(v, a, vec3(0.0)), run.state.position)[1];
    vec3 across = w.normal - support.normals * (w.normal * support.normals);
    if (dot(left, w.normal) + w.curvature * dot(v, v) >= 0.0 || largest(across) < 1e-4) return;
    if (support.count == 1.0 && dot(a - dot(a, w.normal) * w.normal, support.normals[0]) > 0.0 && dot(a, w.normal) < 0.0) {
        support = unsupported();  // Sliding on this wall takes it off the other.
        across = w.normal;
    }
    across = normalize(across);
    if (support.count == 0.0) support = Support(0.0, mat3(across, vec3(0.0), vec3(0.0)), w.nearest, w.curvature, vec3(0.0));
    if (support.count == 1.0) support.normals[1] = across;
    if (support.count == 2.0) support.normals[2] = across;
    if (w.friction > 0.0 && dot(a, w.normal) < 0.0) support.grip = w.normal;
    support.count += 1.0;
    run.state = State(w.nearest, v - dot(v, across) * across, run.state.fault);
    run.has_hit = true;
}

// When height + speed t + pull t^2 / 2 next falls to zero. Each form avoids subtracting near equals.
float time_to_fall(float height, float speed, float pull) {
    float discriminant = speed * speed - 2.0 * pull * height;
    if (discriminant < 0.0) return NEVER;
    if (speed < 0.0) return 2.0 * height / (sqrt(discriminant) - speed);
    return pull < 0.0 ? (speed + sqrt(discriminant)) / -pull : NEVER;
}

// Steps aim at the impact that the present acceleration predicts, and so close in on the true one.
float time_to_hit(Run run, vec3 a, Wall w) {
    vec3 v = run.state.velocity;
    // For a ball, the height is that of the squared distance, which a straight path makes an exact parabola.
    float gap = max(w.gap, 0.0), far = 1.0 + gap * w.curvature;
    float pull = far * dot(a, w.normal) + w.curvature * dot(v, v);
    float time = is_resting(run, w) ? NEVER : time_to_fall(0.5 * gap * (1.0 + far), far * dot(v, w.normal), pull);
    if (w.curvature == 0.0) return time;
    float stride = gap + 0.25 / w.curvature;  // Too short to cross the ball.
    return min(time, stride / (length(v) + sqrt(length(a) * stride) + 1e-30));
}

// How long ago a step that went too far passed through the wall.
float time_inside(Run run, Wall w) {
    if (-w.gap <= contact_gap(run, w) || is_resting(run, w)) return 0.0;
    return -w.gap / max(-dot(run.state.velocity, w.normal), 1e-30);
}

void bounce_off(inout Run run, Wall w) {
    float approach = dot(run.state.velocity, w.normal);
    if (w.gap < 0.0) run.state.position = w.nearest;
    if (w.gap > contact_gap(run, w) || approach >= 0.0) return;
    bool is_impact = approach < -contact_speed(run);  // Or else it only grazes the wall.
    vec3 along = run.state.velocity - approach * w.normal;
    run.state.position = w.nearest;
    run.state.velocity = (is_impact ? 1.0 - w.friction : 1.0) * along - w.bounce * approach * w.normal;
    run.has_hit = run.has_hit || is_impact;
    if (largest(run.state.velocity) > 2.0 * STILL) run.heading = run.state.velocity;
}

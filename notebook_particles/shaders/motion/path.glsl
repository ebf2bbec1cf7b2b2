vec3 path_point(float i) {
    float wrapped = i - u_path_count * floor((i + 0.5) / u_path_count);
    return u_path_points[int(u_path_closed > 0.5 ? wrapped : clamp(i, 0.0, u_path_count - 1.0))];
}

// Where the emitter is at time t: straight between its points, or along a Catmull-Rom spline.
vec3 path(float t) {
    float along = (u_path_count - 1.0 + u_path_closed) * (u_path_closed > 0.5 ? fract(t / u_period) : clamp(t / u_period, 0.0, 1.0));
    float i = floor(along);
    float f = along - i;
    vec3 from = path_point(i);
    vec3 to = path_point(i + 1.0);
    vec3 leaving = 0.5 * (to - path_point(i - 1.0)) - (to - from);
    vec3 arriving = 0.5 * (path_point(i + 2.0) - from) - (to - from);
    return mix(from, to, f) + u_path_smooth * f * (1.0 - f) * ((1.0 - f) * leaving - f * arriving);
}

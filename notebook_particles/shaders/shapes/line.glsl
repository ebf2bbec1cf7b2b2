vec3 line(float u, vec3 start, vec3 end) {
    return mix(start, end, u);
}

// The seconds by which a change of speed between two keys trails one that was made at once, less a constant.
float spin_delay(float start, float stop, float time) {
    float x = clamp((time - start) / (stop - start), 0.0, 1.0);
    return min(time, stop) - (stop - start) * (AREA);
}

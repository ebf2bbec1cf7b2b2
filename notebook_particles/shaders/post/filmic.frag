uniform float u_knee;  // Light up to this is left as it is.

// Tone mapping. The brightest channel is eased towards 1 and the others keep their ratio to it, where clipping
// each channel would turn orange into yellow. Then, as on film, overexposed light pales towards white.
vec4 filmic(vec4 color) {
    vec3 rgb = clamp(color.rgb, 0.0, 6e4);
    float peak = max(max(rgb.r, rgb.g), rgb.b), over = peak - u_knee, room = 1.0 - u_knee;
    if (over <= 0.0) return color;
    float shown = u_knee + room * over / (over + room), lost = peak - shown;
    vec3 ratio = rgb / peak;
    // Pale orange looks pink, and pale blue violet. Raising the middle channel, by under 12 degrees of hue, cures both.
    float least = min(min(ratio.r, ratio.g), ratio.b);
    ratio += 0.8 * lost / (lost + 3.0) * (ratio - least) * (1.0 - ratio) / max(1.0 - least, 1e-4);
    return vec4(shown * mix(ratio, vec3(1.0), lost * lost / (lost * lost + 64.0)), color.a);
}

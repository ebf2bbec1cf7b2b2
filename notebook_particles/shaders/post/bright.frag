uniform sampler2D u_source;
uniform vec2 u_viewport;
uniform vec4 u_background;
varying vec2 v_uv;

vec3 excess(vec2 uv) {
#ifdef TONE_MAP
    vec3 color = clamp(texture2D(u_source, uv).rgb - u_background.rgb, 0.0, 6e4);
    color *= 8.0 / max(max(color.r, color.g), max(color.b, 8.0));  // Capped as a whole, which keeps its hue.
#else
    vec3 color = clamp(texture2D(u_source, uv).rgb - u_background.rgb, 0.0, 8.0);
#endif
    float brightness = max(max(color.r, color.g), color.b);
    return color * max(brightness - bloom_threshold(), 0.0) / max(brightness, 1e-4);
}

// Shrinks to a quarter, keeping the light above the threshold. Each sample averages four pixels.
void main() {
    vec2 offset = 0.25 / u_viewport;
    vec2 crossed = vec2(offset.x, -offset.y);
    gl_FragColor = vec4(0.25 * (excess(v_uv + offset) + excess(v_uv - offset) + excess(v_uv + crossed) + excess(v_uv - crossed)), 1.0);
}

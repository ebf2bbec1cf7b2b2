uniform float u_readback;
varying vec2 v_uv;

void main() {
#ifdef TONE_MAP
    vec4 color = clamp(filmic(light(v_uv)), 0.0, 1.0);
#else
    vec4 color = clamp(light(v_uv), 0.0, 1.0);
#endif
    // Added light covers nothing, but a picture can hold it only with an alpha as large as itself.
    color.a = max(max(color.r, color.g), max(color.b, color.a));
    if (u_readback > 0.5) color.rgb *= color.a > 0.002 ? 1.0 / color.a : 0.0;
    gl_FragColor = color;
}

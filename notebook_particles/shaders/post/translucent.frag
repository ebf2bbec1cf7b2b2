uniform float u_readback;
#ifdef SCREEN
uniform sampler2D u_screen;  // What is fixed to the picture, premultiplied.
#endif
varying vec2 v_uv;

void main() {
#ifdef TONE_MAP
    vec4 color = clamp(filmic(light(v_uv)), 0.0, 1.0);
#else
    vec4 color = clamp(light(v_uv), 0.0, 1.0);
#endif
    // Added light covers nothing, but a picture can hold it only with an alpha as large as itself.
    color.a = max(max(color.r, color.g), max(color.b, color.a));
#ifdef SCREEN
    vec4 over = texture2D(u_screen, v_uv);
    color = over + (1.0 - over.a) * color;
#endif
    if (u_readback > 0.5) color.rgb *= color.a > 0.002 ? 1.0 / color.a : 0.0;
    gl_FragColor = color;
}

#ifdef SCREEN
uniform sampler2D u_screen;  // What is fixed to the picture, premultiplied.
#endif
varying vec2 v_uv;

// Over an opaque background every pixel is opaque, and the 8-bit target clamps the light itself.
void main() {
#ifdef TONE_MAP
    gl_FragColor = vec4(filmic(light(v_uv)).rgb, 1.0);
#else
    gl_FragColor = vec4(light(v_uv).rgb, 1.0);
#endif
#ifdef SCREEN
    vec4 over = texture2D(u_screen, v_uv);
    gl_FragColor.rgb = over.rgb + (1.0 - over.a) * clamp(gl_FragColor.rgb, 0.0, 1.0);
#endif
}

varying vec2 v_uv;

// Over an opaque background every pixel is opaque, and the 8-bit target clamps the light itself.
void main() {
#ifdef TONE_MAP
    gl_FragColor = vec4(filmic(light(v_uv)).rgb, 1.0);
#else
    gl_FragColor = vec4(light(v_uv).rgb, 1.0);
#endif
}

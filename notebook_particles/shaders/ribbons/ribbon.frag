varying vec4 v_ribbon_shape;
varying vec3 v_ribbon_along;
varying vec4 v_ribbon_color;

void main() {
    vec4 shape = v_ribbon_shape * gl_FragCoord.w;
    float across = shape.x, extent = max(shape.y, 0.0);
    float drawn = max(extent, MIN_HALF_WIDTH);  // Where it could slip between pixels it is drawn wider, and dimmer.
#ifdef USE_PROFILE
    vec4 paint = vec4(built_in(vec2(0.0, across), vec2(drawn)));
#else
    vec4 paint = vec4(clamp(drawn - abs(across) + 0.5, 0.0, 1.0));
#endif
#ifdef USE_IMAGE
    paint *= texel(clamp(vec2(1.0 - v_ribbon_along.x, 0.5 + 0.5 * across / drawn), 0.0, 1.0), 2.0 * drawn * shape.z);
#endif
    gl_FragColor = vec4(v_ribbon_color.rgb, 1.0) * paint * (v_ribbon_color.a * extent / drawn * clamp(shape.w + 0.5, 0.0, 1.0));
}

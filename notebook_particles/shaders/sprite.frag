varying vec4 v_color;
varying vec4 v_sprite;
varying vec2 v_axis;

void main() {
#ifdef USE_FACING
    vec4 place = in_plane(gl_FragCoord.xy - v_sprite.xy);
    vec2 at = place.xy * place.zw;  // Pixels from the sprite's centre, along its own axes.
    vec2 drawn = max(place.zw, MIN_HALF_SIZE);  // One that could slip between pixels is drawn larger, and dimmer.
#ifdef CLIP_TO_QUAD
    // In this blend mode, even a clear fragment would change the picture.
    if (any(greaterThan(abs(at), drawn + 0.5))) discard;
#endif
    gl_FragColor = v_color * texel(at, drawn) * (place.z * place.w / (drawn.x * drawn.y));
#else
    // Pixels from the sprite's centre, along its own axes. Drivers disagree about gl_PointCoord, not this.
    vec2 at = gl_FragCoord.xy - v_sprite.xy;
#ifdef USE_ROTATION
    at = vec2(dot(at, v_axis), dot(at, vec2(-v_axis.y, v_axis.x)));
#endif
#ifdef CLIP_TO_QUAD
    // In this blend mode, even a clear fragment would change the picture.
    if (any(greaterThan(abs(at), v_sprite.zw + 0.5))) discard;
#endif
    gl_FragColor = v_color * texel(at, v_sprite.zw);
#endif
#ifdef USE_SOFT
#ifdef FADE_ALPHA_ONLY
    gl_FragColor.a *= soft_fade();
#else
    gl_FragColor *= soft_fade();
#endif
#endif
#ifdef WRITES_DEPTH
#ifndef KEEP_CLEAR_FRAGMENTS
    // An alpha test: a clear fragment would still write its depth, and hide what lies behind.
    if (all(lessThan(gl_FragColor, vec4(0.002)))) discard;
#endif
#endif
}

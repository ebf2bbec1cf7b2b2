varying vec4 v_color;
varying vec4 v_sprite;
varying vec2 v_axis;

void main() {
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
}

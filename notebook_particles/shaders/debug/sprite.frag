uniform float u_pixel_ratio;
varying vec4 v_sprite;
varying vec2 v_axis;

// Pixels from the sprite's centre along its own axes, then half its width and height.
vec4 in_sprite() {
    vec2 at = gl_FragCoord.xy - v_sprite.xy;
#ifdef USE_FACING
    vec4 place = in_plane(at);
    return vec4(place.xy * place.zw, place.zw);
#else
    return vec4(dot(at, v_axis), dot(at, vec2(-v_axis.y, v_axis.x)), v_sprite.zw);
#endif
}

// How far this pixel is inside a rectangle; negative outside it.
float inside(vec2 at, vec2 extent) {
    vec2 room = extent - abs(at);
    return min(room.x, room.y);
}

// How much of this pixel is covered by a line whose middle is so far away.
float stroke(float away) {
    return clamp(0.5 * u_pixel_ratio + 0.5 - abs(away), 0.0, 1.0);
}

// The same for a line that runs just inside a rectangle.
float outline(vec2 at, vec2 extent) {
    return stroke(inside(at, extent) - 0.5 * u_pixel_ratio);
}

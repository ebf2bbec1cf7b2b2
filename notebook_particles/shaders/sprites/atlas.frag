varying float v_kind;

// The atlas is premultiplied, so transparent texels bring no colour with them. Its first row is the top.
vec4 image(vec2 at, vec2 extent) {
#ifdef USE_NEAREST
    // The outline is as hard as the texels, unless the sprite is so small that it would flicker.
    vec2 inside = step(abs(at + vec2(0.001, -0.001)), extent);
    float covered = min(extent.x, extent.y) < 1.5 ? square(at, extent) : inside.x * inside.y;
    return look_up(clamp(0.5 + vec2(0.5, -0.5) * at / extent, 0.0, 1.0)) * covered;
#else
    return look_up(clamp(0.5 + vec2(0.5, -0.5) * at / extent, 0.0, 1.0)) * square(at, extent);
#endif
}

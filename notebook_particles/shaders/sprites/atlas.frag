varying float v_kind;

// The atlas is premultiplied, so transparent texels bring no colour with them. Its first row is the top.
vec4 image(vec2 at, vec2 extent) {
    return look_up(clamp(0.5 + vec2(0.5, -0.5) * at / extent, 0.0, 1.0)) * square(at, extent);
}

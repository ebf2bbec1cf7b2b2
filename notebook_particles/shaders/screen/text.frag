uniform highp sampler2D u_glyphs;  // Signed distance fields, one in each channel.
varying vec4 v_color, v_channel, v_glyph;
varying vec2 v_edge;

// How much of a quarter of this pixel the glyph covers.
float coverage(vec2 offset) {
    float stored = dot(texture2D(u_glyphs, v_glyph.xy + offset * v_glyph.zw), v_channel);
    return stored < 0.01 ? 0.0 : clamp(0.5 + 2.0 * ((stored - 0.5) * v_edge.x + v_edge.y), 0.0, 1.0);
}

void main() {
    vec2 q = vec2(0.25, -0.25);
    gl_FragColor = v_color * 0.25 * (coverage(q.xx) + coverage(q.xy) + coverage(q.yx) + coverage(q.yy));
}

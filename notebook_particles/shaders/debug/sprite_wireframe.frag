varying float v_point;

// A point is an upright square around its one vertex. A quad is two triangles.
void main() {
    vec2 at = in_sprite().xy, extent = in_sprite().zw;
    float line = v_point > 0.0
        ? max(outline(gl_FragCoord.xy - v_sprite.xy, vec2(v_point)), stroke(0.7 * length(at)))
        : max(outline(at, extent), stroke(dot(at, normalize(extent.yx))));
    gl_FragColor = vec4(0.4, 0.8, 1.0, 1.0) * 0.8 * line;
}

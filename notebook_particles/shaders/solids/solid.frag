uniform vec4 u_base_color;
uniform float u_texture_mix;
varying vec2 v_uv;
varying float v_area;
varying float v_light;

void main() {
    // Width and height each shrink with depth, and the line of sight in v_area grew with it.
    float nearness = gl_FragCoord.w;  // 1 / depth
    float pixels = v_area * nearness * nearness * nearness;
    vec2 uv = TILES ? fract(v_uv) : clamp(v_uv, 0.0, 1.0);
    vec3 color = mix(u_base_color.rgb, texel(uv, pixels), u_texture_mix);
    gl_FragColor = vec4(SHADED ? v_light * color : color, 1.0);
}

uniform sampler2D u_scene;
uniform sampler2D u_ramp;  // Nine colours, for 1, 2, 4 ... 256 fragments.
uniform sampler2D u_key;
uniform vec2 u_key_size;
uniform vec2 u_viewport;
uniform float u_pixel_ratio;

vec4 light(vec2 uv) {
    vec2 pixels = u_viewport / u_pixel_ratio;
    vec2 in_key = (uv * pixels - 8.0) / u_key_size;
    bool has_room = all(greaterThan(pixels, u_key_size + vec2(16.0, 100.0)));
    if (has_room && in_key == clamp(in_key, 0.0, 1.0)) return texture2D(u_key, vec2(in_key.x, 1.0 - in_key.y));

    float count = floor(256.0 * texture2D(u_scene, uv).r + 0.5);
    if (count == 0.0) return vec4(0.0, 0.0, 0.0, 1.0);
    return texture2D(u_ramp, vec2((log2(count) + 0.5) / 9.0, 0.5));
}

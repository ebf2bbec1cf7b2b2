uniform sampler2D u_scene;
uniform sampler2D u_near;
uniform sampler2D u_far;
uniform float u_bloom_strength;

// A tight halo and a wide one together fall off as glare does.
vec4 light(vec2 uv) {
    vec3 halo = 0.6 * texture2D(u_near, uv).rgb + texture2D(u_far, uv).rgb;
    return texture2D(u_scene, uv) + vec4(u_bloom_strength * halo, 0.0);
}

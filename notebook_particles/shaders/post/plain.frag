uniform sampler2D u_scene;

vec4 light(vec2 uv) {
    return texture2D(u_scene, uv);
}

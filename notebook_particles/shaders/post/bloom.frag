uniform sampler2D u_scene;
uniform sampler2D u_halo;

vec4 light(vec2 uv) {
    return texture2D(u_scene, uv) + texture2D(u_halo, uv);
}

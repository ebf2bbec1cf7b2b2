uniform mat4 u_view, u_projection;  // The camera: world to eye, and eye to clip space.
uniform vec2 u_viewport;  // The picture's size in device pixels.
uniform float u_pixel_ratio;  // Device pixels for each pixel of the effect.
uniform highp sampler2D u_mesh;  // Three texels for each vertex: position and u, normal and v, and colour.
uniform vec2 u_mesh_size;  // Of that texture, in texels.
attribute vec2 a_mesh_vertex;  // The first of this vertex's texels, or (0, 0) for the particle itself.

varying vec2 v_uv;
varying float v_area;  // The pixels that one copy of the texture would cover, at a depth of 1.
varying vec4 v_tint;  // The particle's colour, lit.
Particle particle;  // Effect.state and the live count read this.

const vec3 LIGHT = vec3(-0.36, 0.8, 0.48);  // As the camera sees it: from above, over its left shoulder.

vec4 mesh_texel(float part) { return texture2D(u_mesh, (a_mesh_vertex + vec2(part, 0.0) + 0.5) / u_mesh_size); }

// Each particle turns about an axis of its own, which is as likely to point one way as another.
vec3 tumble_axis() {
    float z = 2.0 * unorm16(a_tumble.x) - 1.0;
    return vec3(sqrt(1.0 - z * z) * circle(TAU * unorm16(a_tumble.y)), z);
}

// Rodrigues' formula. `turn` is the angle's cosine and sine.
vec3 turned(vec3 v, vec3 axis, vec2 turn) {
    return v * turn.x + cross(axis, v) * turn.y + axis * dot(axis, v) * (1.0 - turn.x);
}

void draw_mesh(Particle p) {
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0);  // Out of sight.
    gl_PointSize = 1.0;
    if (!p.alive || p.size <= 0.0 || a_mesh_vertex.x == 0.0) return;
    mat3 view = mat3(u_view[0].xyz, u_view[1].xyz, u_view[2].xyz);
    vec3 centre = view * p.position + u_view[3].xyz;
    float pixels_per_unit = 0.5 * u_viewport.y * u_projection[1][1];  // At a depth of 1.
#ifdef WORLD_SIZE
    float side = p.size;
#else
    float side = p.size * u_pixel_ratio * max((u_projection * vec4(centre, 1.0)).w, 0.0) / pixels_per_unit;
#endif
    vec4 vertex = mesh_texel(0.0), surface = mesh_texel(1.0);
    vec3 axis = tumble_axis();
    vec2 turn = circle(radians(p.angle));
    vec3 seen = centre + view * turned(side * vertex.xyz, axis, turn);
    gl_Position = u_projection * vec4(seen, 1.0);
    v_uv = vec2(vertex.w, surface.w);

    // The normal's length is the area of surface that one copy of the texture covers.
    vec3 normal = view * turned(surface.xyz, axis, turn);
    float facing = u_projection[3][3] == 0.0 ? -dot(normal, seen) : normal.z;  // Perspective, or parallel.
    v_area = abs(facing) * (pixels_per_unit * side) * (pixels_per_unit * side);
#ifdef TWO_SIDED
    if (facing < 0.0) normal = -normal;
#endif
    float light = mix(1.0, clamp(0.45 + 0.65 * dot(direction_of(normal), LIGHT), 0.0, 1.0), u_shading);
    v_tint = vec4(p.color.rgb * light, p.color.a);
#ifdef USE_COLORS
    v_tint.rgb *= mesh_texel(2.0).rgb;
#endif
#ifdef USE_SHEET
    pick_frame(with_epsilon(p.age, u_time));
#endif
}

void main() {
    particle = particle_at(u_time);
    draw_mesh(particle);
}

attribute vec3 a_position;
attribute vec2 a_uv;
attribute vec3 a_normal;  // Its length is the area of surface that one copy of the texture covers.

uniform mat4 u_view;
uniform mat4 u_projection;
uniform vec2 u_viewport;
uniform vec3 u_position;
uniform float u_size;
uniform vec3 u_rotation;  // Degrees.
uniform vec3 u_spin;  // Degrees a second.
uniform float u_clock_x, u_clock_y, u_clock_z;  // Seconds into the present turn about each axis.
uniform float u_shading;

varying vec2 v_uv;
varying float v_area;  // The pixels that one copy of the texture would cover, at a depth of 1.
varying float v_light;

// Anticlockwise about x, then y, then z. GLSL lists a matrix column by column.
mat3 turned(vec3 angles) {
    vec3 s = sine(radians(angles));
    vec3 c = cosine(radians(angles));
    mat3 about_x = mat3(1.0, 0.0, 0.0, 0.0, c.x, s.x, 0.0, -s.x, c.x);
    mat3 about_y = mat3(c.y, 0.0, -s.y, 0.0, 1.0, 0.0, s.y, 0.0, c.y);
    mat3 about_z = mat3(c.z, s.z, 0.0, -s.z, c.z, 0.0, 0.0, 0.0, 1.0);
    return about_z * about_y * about_x;
}

void main() {
    mat3 turn = turned(u_rotation + u_spin * vec3(u_clock_x, u_clock_y, u_clock_z));
    vec4 seen = u_view * vec4(u_position + turn * (u_size * a_position), 1.0);
    gl_Position = u_projection * seen;
    v_uv = a_uv;

    vec3 normal = (u_view * vec4(turn * a_normal, 0.0)).xyz;
    vec3 sight = u_projection[3][3] == 0.0 ? seen.xyz : vec3(0.0, 0.0, 1.0);  // Perspective, or parallel.
    float pixels_per_unit = 0.5 * u_viewport.y * u_projection[1][1] * u_size;
    v_area = abs(dot(normal, sight)) * pixels_per_unit * pixels_per_unit;
    v_light = mix(1.0, abs(direction_of(normal).z), u_shading);
    pick_frame();
}

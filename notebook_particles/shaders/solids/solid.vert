attribute vec3 a_position;
attribute vec2 a_uv;
attribute vec3 a_color;
attribute vec3 a_normal;  // Its length is the area of surface that one copy of the texture covers.

uniform mat4 u_view, u_projection;  // The camera: world to eye, and eye to clip space.
uniform vec2 u_viewport;  // The picture's size in device pixels.
uniform float u_clock_x, u_clock_y, u_clock_z;  // Seconds into the present turn about each axis.
uniform float u_clock_sheet;  // Seconds into the present cycle.

varying vec2 v_uv;
varying float v_area;  // The pixels that one copy of the texture would cover, at a depth of 1.
varying float v_light;
varying vec3 v_color;

// Anticlockwise about x, then y, then z, by the angles whose sines and cosines are s and c.
vec3 turned(vec3 p, vec3 s, vec3 c) {
    p.yz = c.x * p.yz + s.x * vec2(-p.z, p.y);
    p.zx = c.y * p.zx + s.y * vec2(-p.x, p.z);
    p.xy = c.z * p.xy + s.z * vec2(-p.y, p.x);
    return p;
}

void main() {
    vec3 angles = radians(u_rotation + u_spin * vec3(u_clock_x, u_clock_y, u_clock_z));
    vec3 s = sin3(angles);
    vec3 c = cos3(angles);
    mat3 view = mat3(u_view[0].xyz, u_view[1].xyz, u_view[2].xyz);
    vec3 seen = view * (u_position + turned(u_size * a_position, s, c)) + u_view[3].xyz;
    gl_Position = u_projection * vec4(seen, 1.0);
    v_uv = a_uv;

    vec3 normal = view * turned(a_normal, s, c);
    float facing = u_projection[3][3] == 0.0 ? dot(normal, seen) : normal.z;  // Perspective, or parallel.
    float pixels_per_unit = 0.5 * u_viewport.y * u_projection[1][1] * u_size;
    v_area = abs(facing) * pixels_per_unit * pixels_per_unit;
#ifdef USE_SHADING
    v_light = mix(1.0, abs(direction_of(normal).z), u_shading);
#else
    v_light = 1.0;
#endif
#ifdef USE_SHEET
    pick_frame(with_epsilon(u_clock_sheet, 0.0));
#endif
#ifdef USE_COLORS
    v_color = a_color;
#endif
}

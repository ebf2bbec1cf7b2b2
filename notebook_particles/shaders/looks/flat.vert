uniform mat4 u_view, u_projection;  // The camera: world to eye, and eye to clip space.
uniform vec2 u_viewport;  // The picture's size in device pixels.
uniform float u_pixel_ratio;  // Device pixels for each pixel of the effect.
attribute vec2 a_corner;  // Which corner of a quad this is, or (0, 0) for the sprite's centre.

varying vec4 v_color;
varying vec4 v_sprite;  // Its centre, then half its width and height if it faced the camera, in pixels.
varying vec2 v_axis;  // The way its right-hand side points, in its plane.
varying vec3 v_to_u, v_to_v, v_to_w;  // The rows of the homography from pixels to the sprite's own square.
#ifdef USE_SOFT
varying float v_depth, v_soft;  // Its distance in front of the eye, and how near a solid it starts to fade.
#endif
Particle particle;  // Effect.state and the live count read this.

// A point or direction of clip space, in homogeneous pixels from `origin`.
vec3 in_pixels(vec4 clip, vec2 origin) {
    return vec3(0.5 * (clip.xy + clip.w) * u_viewport - origin * clip.w, clip.w);
}

void draw_sprite(Particle p) {
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0);  // Out of sight, where a sprite costs nothing more.
    gl_PointSize = 1.0;
    if (!p.alive || p.size <= 0.0) return;
    vec4 seen = u_view * vec4(p.position, 1.0), clip = u_projection * seen;
    mat3 axes = mat3(u_view[0].xyz, u_view[1].xyz, u_view[2].xyz) * plane_axes();  // As the eye sees them.
    bool perspective = u_projection[3][3] == 0.0;
    vec3 to_eye = (perspective ? direction_of(-seen.xyz) : vec3(0.0, 0.0, 1.0)) * axes;
    float pixel = 2.0 / (u_viewport.y * u_projection[1][1]);  // A pixel's size in the world, where w is 1.
#ifdef WORLD_SIZE
    // The camera may stand on a large sprite, whose centre is then beside or behind it.
    float w = perspective ? max(clip.w, 0.05 * p.size) : 1.0;
    vec2 extent = vec2(0.5 * p.size);
#else
    float w = clip.w;
    if (w <= 0.0) return;
    vec2 extent = vec2(0.5 * p.size * u_pixel_ratio * pixel * w);
#endif
#ifdef USE_ATLAS
    vec2 shape = select_texture(p, 2.0 * extent.x / (pixel * w) * sqrt(abs(to_eye.z)));
#ifndef USE_ASPECT
    extent *= shape;
#endif
#endif
#ifdef USE_ASPECT
    extent = extent * vec2(aspect(), 1.0) / max(aspect(), 1.0);
#endif
#ifdef USE_ROTATION
    vec2 axis = circle(radians(p.angle));
#else
    // A round sprite may turn as it likes. Its edge is sharpest when only one of its axes is foreshortened.
    vec2 axis = normalize(to_eye.xy + vec2(1e-3, 0.0) * step(length(to_eye.xy), 1e-4));
#endif
#ifdef USE_STRETCH
    vec3 along = vec3((p.velocity * plane_axes()).xy, 0.0), heading = direction_of(along);
    if (length(heading) > 0.5) axis = mat2(axis.x, axis.y, -axis.y, axis.x) * heading.xy;
    extent.x += 0.5 * stretch() * dot(along, heading);
#endif
    vec3 right = axes * vec3(axis, 0.0) * extent.x, up = axes * vec3(-axis.y, axis.x, 0.0) * extent.y;

    // (u, v, 1) in the sprite's square lands at u * U + v * V + C on the screen. Cross products invert that.
    vec2 centre = clamp(clip.xy / w, -1.0, 1.0), origin = (0.5 + 0.5 * centre) * u_viewport;
    vec3 U = in_pixels(u_projection * vec4(right, 0.0) / w, origin);
    vec3 V = in_pixels(u_projection * vec4(up, 0.0) / w, origin), C = in_pixels(clip / w, origin);
    float area = dot(cross(U, V), C);
    if (abs(area) < 1e-12) return;  // It is seen edge on.
    v_to_u = cross(V, C) / area;
    v_to_v = cross(C, U) / area;
    v_to_w = cross(U, V) / area;
    v_sprite = vec4(origin, extent / (pixel * w));
    v_axis = axis;
#ifdef PREMULTIPLY
    v_color = vec4(p.color.rgb * p.color.a, p.color.a);
#else
    v_color = p.color;
#endif

    // Grow the quad by a few pixels on screen, to make room for its softened edge.
    float depth = max(dot(vec3(U.z, V.z, C.z), vec3(a_corner, 1.0)), 0.0);  // This corner's w, over the centre's.
    vec2 slope = vec2(length(v_to_u.xy - a_corner.x * v_to_w.xy), length(v_to_v.xy - a_corner.y * v_to_w.xy));
    vec2 corner = a_corner * (1.0 + (MIN_HALF_SIZE + MARGIN) * depth * min(slope, 30.0 / v_sprite.zw));
    seen.xyz += corner.x * right + corner.y * up;
    // Lift it towards the eye by a fraction of a pixel, so that it does not fight with a floor that it lies on.
    seen.xyz += axes[2] * (0.25 * sign(to_eye.z) * pixel * (u_projection * seen).w);
#ifdef USE_SOFT
    v_depth = -seen.z;
    v_soft = soft();
#endif
    gl_Position = a_corner.x == 0.0 ? vec4(0.999 * centre, clamp(clip.z / w, -1.0, 1.0), 1.0) : u_projection * seen;
}

void main() {
    particle = particle_at(u_time);
    draw_sprite(particle);
}

uniform mat4 u_view, u_projection;  // The camera: world to eye, and eye to clip space.
uniform vec2 u_viewport;  // The picture's size in device pixels.
uniform float u_pixel_ratio;  // Device pixels for each pixel of the effect.
attribute vec2 a_corner;  // Which corner of a quad this is, or (0, 0) when the sprite is a point.

varying vec4 v_color;
varying vec4 v_sprite;  // Its centre, then half its width and height, in pixels.
varying vec2 v_axis;  // The way its right-hand side points.
#ifdef USE_SOFT
varying float v_depth, v_soft;  // Its distance in front of the eye, and how near a solid it starts to fade.
#endif
Particle particle;  // Effect.state and the live count read this.

void draw_sprite(Particle p) {
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0);  // Out of sight, where a sprite costs nothing more.
    gl_PointSize = 1.0;
    vec4 clip = u_projection * (u_view * vec4(p.position, 1.0));
    if (!p.alive || clip.w <= 0.0 || abs(clip.z) > clip.w || p.size <= 0.0) return;
    vec2 centre = (0.5 + 0.5 * (clip.xy / clip.w)) * u_viewport;
#ifdef WORLD_SIZE
    vec2 extent = vec2(0.5 * (p.size * (0.5 * u_viewport.y * u_projection[1][1] / clip.w)));
#else
    vec2 extent = vec2(0.5 * (p.size * u_pixel_ratio));
#endif
#ifdef USE_ATLAS
    vec2 shape = select_texture(p, 2.0 * extent.x);
#ifndef USE_ASPECT
    extent *= shape;
#endif
#endif
#ifdef USE_ASPECT
    extent = extent * vec2(aspect(), 1.0) / max(aspect(), 1.0);
#endif
#ifdef USE_ROTATION
    vec2 axis = circle(radians(p.angle));
#endif
#ifdef USE_STRETCH

    // The way it is heading, apart from its speed, so that it still points that way when nearly at rest.
    float speed = max(max(abs(p.velocity.x), abs(p.velocity.y)), max(abs(p.velocity.z), 1e-36));
    vec4 heading = u_projection * (u_view * vec4(p.velocity / speed, 0.0));
    vec2 on_screen = (heading.xy - clip.xy / clip.w * heading.w) * u_viewport / (u_viewport.y * u_projection[1][1]);
    float across = length(on_screen);  // 0 when it flies along the line of sight.
    if (across > 1e-5) axis = mat2(axis.x, axis.y, -axis.y, axis.x) * on_screen / across;
    extent.x += 0.25 * stretch() * speed * across * u_viewport.y * u_projection[1][1] / clip.w;

#endif
    vec2 drawn = max(extent, MIN_HALF_SIZE);  // One that could slip between pixels is drawn larger, and dimmer.
#ifdef PREMULTIPLY
    v_color = vec4(p.color.rgb * p.color.a, p.color.a) * (extent.x * extent.y / (drawn.x * drawn.y));
#else
    v_color = p.color * (extent.x * extent.y / (drawn.x * drawn.y));
#endif
    v_sprite = vec4(centre, drawn);
#ifdef USE_SOFT
    v_depth = -(u_view * vec4(p.position, 1.0)).z;
    v_soft = soft();
#endif
#ifdef USE_ROTATION
    v_axis = axis;
    vec2 outline = drawn + MARGIN, reach = abs(axis.x) * outline + abs(axis.y) * outline.yx;
    vec2 offset = mat2(axis.x, axis.y, -axis.y, axis.x) * (a_corner * outline);
#else
    v_axis = vec2(1.0, 0.0);
    vec2 reach = drawn + MARGIN, offset = a_corner * reach;
#endif
    if (any(greaterThan(abs(centre - 0.5 * u_viewport), 0.5 * u_viewport + reach))) return;
    // A point vanishes whole once its centre leaves the picture, so keep the centre in.
    vec2 corner = a_corner.x == 0.0 ? clamp(centre, vec2(0.25), u_viewport - 0.25) : centre + offset;
    gl_Position = vec4(2.0 * corner / u_viewport - 1.0, clip.z / clip.w, 1.0);
    gl_PointSize = 2.0 * max(reach.x, reach.y);
}

void main() {
    particle = particle_at(u_time);
    draw_sprite(particle);
}

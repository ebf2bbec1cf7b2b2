uniform mat4 u_view;
uniform mat4 u_projection;
uniform vec2 u_viewport;
uniform float u_pixel_ratio;
attribute vec2 a_corner;  // Which corner of a quad this is, or (0, 0) when the sprite is a point.

varying vec4 v_color;
varying vec4 v_sprite;  // Its centre, then half its width and height, in pixels.
varying vec2 v_axis;  // The way its right-hand side points.

void draw_sprite(Particle p) {
    // Outside the clip volume, a sprite costs nothing more.
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    gl_PointSize = 1.0;
    vec4 clip = u_projection * (u_view * vec4(p.position, 1.0));
    if (!p.alive || clip.w <= 0.0 || abs(clip.z) > clip.w || p.size <= 0.0) return;

    vec3 projected = clip.xyz / clip.w;
    vec2 centre = (0.5 + 0.5 * projected.xy) * u_viewport;
    float pixels = p.size * (WORLD_SIZE ? 0.5 * u_viewport.y * u_projection[1][1] / clip.w : u_pixel_ratio);
    vec2 extent = 0.5 * pixels * select_texture(p, pixels);
    if (aspect() > 0.0) extent = 0.5 * pixels * vec2(aspect(), 1.0) / max(aspect(), 1.0);
    vec2 axis = USE_ROTATION ? circle(radians(p.angle)) : vec2(1.0, 0.0);
    if (STRETCHES) {
        // The way it is heading, apart from its speed, so that it still points that way when nearly at rest.
        float speed = max(max(abs(p.velocity.x), abs(p.velocity.y)), max(abs(p.velocity.z), 1e-36));
        vec4 heading = u_projection * (u_view * vec4(p.velocity / speed, 0.0));
        vec2 on_screen = (heading.xy - projected.xy * heading.w) * u_viewport / (u_viewport.y * u_projection[1][1]);
        float across = length(on_screen);  // 0 when it flies along the line of sight.
        if (across > 1e-5) axis = mat2(axis.x, axis.y, -axis.y, axis.x) * on_screen / across;
        extent.x += 0.25 * stretch() * speed * across * u_viewport.y * u_projection[1][1] / clip.w;
    }

    // A sprite that could slip between pixels is drawn larger, and dimmer by as much.
    vec2 drawn = max(extent, MIN_HALF_SIZE);
    v_color = vec4(p.color.rgb * (PREMULTIPLY ? p.color.a : 1.0), p.color.a) * (extent.x * extent.y / (drawn.x * drawn.y));
    v_sprite = vec4(centre, drawn);
    v_axis = axis;

    vec2 outline = drawn + MARGIN;
    vec2 reach = abs(axis.x) * outline + abs(axis.y) * outline.yx;
    if (any(greaterThan(abs(centre - 0.5 * u_viewport), 0.5 * u_viewport + reach))) return;
    // A point vanishes whole once its centre leaves the picture, so keep the centre in.
    vec2 corner = a_corner.x == 0.0
        ? clamp(centre, vec2(0.25), u_viewport - 0.25)
        : centre + mat2(axis.x, axis.y, -axis.y, axis.x) * (a_corner * outline);
    gl_Position = vec4(2.0 * corner / u_viewport - 1.0, projected.z, 1.0);
    gl_PointSize = 2.0 * max(reach.x, reach.y);
}

void main() {
    particle = particle_at(u_time);
    draw_sprite(particle);
}

// What is fixed to the picture is laid out in the effect's pixels, from the bottom left.
uniform vec2 u_viewport;
uniform float u_pixel_ratio;

vec2 picture_size() { return u_viewport / u_pixel_ratio; }

// The nearest corner of a device pixel, where an edge is crisp. Not quite 0.5, so that drivers meet no tie.
vec2 snapped(vec2 place) { return floor(place * u_pixel_ratio + 0.493) / u_pixel_ratio; }

vec4 on_screen(vec2 place) { return vec4(2.0 * place / picture_size() - 1.0, 0.0, 1.0); }

vec4 premultiplied(vec4 color) { return vec4(color.rgb * color.a, color.a); }

// What line.glsl reads. Each is declared only if the shader before it has not done so.
uniform mat4 u_view;
uniform mat4 u_projection;
uniform vec2 u_viewport;
uniform float u_pixel_ratio;
attribute vec2 a_corner;

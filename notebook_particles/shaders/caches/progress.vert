uniform highp sampler2D u_previous;  // What the last pass wrote.
uniform vec2 u_cache_size;  // In texels.
attribute float a_vertex_id;  // The particle's row.

// A cell with work left lights one pixel of a row: the further right, the further it has got.
void main() {
    float status = texture2D(u_previous, (cell_centre(a_vertex_id, u_cache_size) - 0.5) / u_cache_size).w;
    bool is_pending = status > 0.0 && status < DONE;
    gl_Position = is_pending ? vec4(1.99 * (status - 1.5), 0.0, 0.0, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
    gl_PointSize = 1.0;
}

// A grid's samples follow one another in a texture, x first, starting at the texel numbered `first`.
struct Grid {
    vec2 texture_size;
    float first;
    vec3 counts, low, high;  // How many samples it has along each axis, and where the first and last lie.
};

vec3 field_sample(highp sampler2D samples, Grid grid, vec3 index) {
    index = min(index, grid.counts - 1.0);
    float texel = grid.first + index.x + grid.counts.x * (index.y + grid.counts.y * index.z);
    float line = floor(texel / grid.texture_size.x);  // Exact, as the width is a power of two.
    return texture2D(samples, (vec2(texel - line * grid.texture_size.x, line) + 0.5) / grid.texture_size).xyz;
}

// Where a point lies among the samples, counting from 0. Outside the grid it is clamped to the edge.
vec3 field_index(Grid grid, vec3 p) {
    vec3 single = step(grid.counts, vec3(1.0));
    return clamp((p - grid.low) / ((grid.high - grid.low) * (1.0 - single) + single), 0.0, 1.0) * (grid.counts - 1.0);
}

// Bilinear interpolation in one z slice. A GPU's own has only 8 bits, and is optional for floats.
vec3 field_slice(highp sampler2D samples, Grid grid, vec3 at) {
    vec3 cell = floor(at), share = at - cell, x = vec3(1.0, 0.0, 0.0), y = vec3(0.0, 1.0, 0.0);
    vec3 below = mix(field_sample(samples, grid, cell), field_sample(samples, grid, cell + x), share.x);
    vec3 above = mix(field_sample(samples, grid, cell + y), field_sample(samples, grid, cell + x + y), share.x);
    return mix(below, above, share.y);
}

vec3 field_2d(highp sampler2D samples, Grid grid, vec3 p) {
    return field_slice(samples, grid, field_index(grid, p));
}

vec3 field_3d(highp sampler2D samples, Grid grid, vec3 p) {
    vec3 at = field_index(grid, p);
    return mix(field_slice(samples, grid, at), field_slice(samples, grid, at + vec3(0.0, 0.0, 1.0)), fract(at.z));
}

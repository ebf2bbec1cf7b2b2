// Whole-number division, exact up to 2^24 however the GPU rounds.
float quotient(float a, float b) {
    float q = floor(a / b), rest = a - q * b;
    return q + step(b, rest) - step(rest, -0.5);
}

// A cache is a float texture with a cell of 2 x 2 texels for each particle. This is a cell's centre, in texels.
vec2 cell_centre(float row, vec2 size) {
    float line = quotient(row, 0.5 * size.x);
    return 2.0 * vec2(row - line * 0.5 * size.x, line) + 1.0;
}

mat4 read_cell(highp sampler2D cache, vec2 size, float row) {
    vec2 centre = cell_centre(row, size);
    return mat4(
        texture2D(cache, (centre + vec2(-0.5, -0.5)) / size), texture2D(cache, (centre + vec2(0.5, -0.5)) / size),
        texture2D(cache, (centre + vec2(-0.5, 0.5)) / size), texture2D(cache, (centre + vec2(0.5, 0.5)) / size));
}

// A cell's status is one of these, or from 1 to 2 while it has work left, by how far it has got.
const float EMPTY = 0.0, DONE = 3.0, FINAL = 4.0;
float status_of(mat4 cell) { return cell[0].w; }

// The run in a cell, or `fresh` if the cell is empty.
Run unpack_run(mat4 cell, Run fresh) {
    if (status_of(cell) == EMPTY) return fresh;
    vec4 flags = mod(floor(cell[3].w / vec4(1.0, 4.0, 8.0, 128.0)), vec4(4.0, 2.0, 16.0, 8192.0));
    State s = State(cell[0].xyz, largest(cell[1].xyz) > 2.0 * STILL ? cell[1].xyz : vec3(0.0), flags.x - 1.0);
    return Run(s, fresh.origin, cell[1].xyz, cell[2].xy, cell[1].w, cell[2].z, cell[2].w, flags.w, flags.z, cell[3].z,
        flags.y > 0.5, cell[3].xy, false);
}

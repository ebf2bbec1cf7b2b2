#version 100
precision highp float;
invariant varying vec4 v_cell_0, v_cell_1, v_cell_2, v_cell_3;

// gl_FragColor is mediump, and Mesa rounds it to 16 bits if it is set in a branch. So the column is picked by a product.
void main() {
    vec2 place = gl_FragCoord.xy;
    vec2 second = step(1.0, mod(place, 2.0)), first = 1.0 - second;
    vec4 chosen = vec4(first.x, second.x, first.x, second.x) * vec4(first.yy, second.yy);
    gl_FragColor = mat4(v_cell_0, v_cell_1, v_cell_2, v_cell_3) * chosen;
}

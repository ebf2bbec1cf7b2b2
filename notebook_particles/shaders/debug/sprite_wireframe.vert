
varying float v_point;  // Half the side of the square that a point covers, or 0 for a quad.

void main() {
    sprite_main();
    v_point = a_corner.x == 0.0 ? 0.5 * gl_PointSize : 0.0;
}

varying vec4 v_tint;

// 0, 2, 3 and 1 quarters, over each square of 2 x 2.
float bayer(vec2 pixel) {
    vec2 odd = mod(floor(pixel), 2.0);
    return 0.5 * abs(odd.x - odd.y) + 0.25 * odd.y;
}

void main() {
    // A solid writes depth, so it fades by leaving pixels out. What is behind then shows, in any order of drawing.
    vec2 pixel = gl_FragCoord.xy;
    if (v_tint.a < bayer(pixel) + bayer(0.5 * pixel) / 4.0 + bayer(0.25 * pixel) / 16.0 + 1.0 / 128.0) discard;
    paint_surface();
    gl_FragColor.rgb *= v_tint.rgb;
}

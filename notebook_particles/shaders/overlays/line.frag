varying vec4 v_overlay_color;
varying vec4 v_overlay_ends;
varying vec2 v_overlay_shape;

void main() {
    // This pixel, measured along the line from its start, and away from it.
    vec2 line = v_overlay_ends.zw - v_overlay_ends.xy;
    vec2 offset = gl_FragCoord.xy - v_overlay_ends.xy;
    float span = length(line);
    vec2 at = vec2(dot(offset, line), abs(dot(offset, vec2(-line.y, line.x)))) / span;

    float head = v_overlay_shape.y;
    if (head < 0.0) {
        // Joined lines share the pixels where they meet. Each takes its share as a power, because the light
        // that gets through several layers multiplies; together they then cover it exactly once.
        float share = max(min(at.x + 0.5, span) - max(at.x - 0.5, 0.0), 0.0);
        float covered = v_overlay_color.a * clamp(0.5 + v_overlay_shape.x - at.y, 0.0, 1.0);
        gl_FragColor = v_overlay_color / max(v_overlay_color.a, 1e-6) * (1.0 - pow(max(1.0 - covered, 1e-3), share));
        return;
    }

    // How far outside the shape it is: a shaft with round ends, and perhaps a triangle.
    float outside = distance(at, vec2(clamp(at.x, 0.0, span - head), 0.0)) - v_overlay_shape.x;
    if (head > 0.0) {
        float beside = dot(at - vec2(span, 0.0), normalize(vec2(0.4, 1.0)));
        outside = min(outside, max(beside, span - head - at.x));
    }
    gl_FragColor = v_overlay_color * clamp(0.5 - outside, 0.0, 1.0);
}

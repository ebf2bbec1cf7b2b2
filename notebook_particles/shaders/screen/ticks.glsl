// Round ticks and their numbers. They are found here, so that they follow a slider with no help from Python.
uniform vec3 u_advances;  // The widths of a digit, a point and a minus sign, in ems.
const float POINT = 10.0, MINUS = 11.0;  // Their glyphs, which follow the digits'.

struct Ticks {
    float first, last, step;  // The ticks are whole multiples of the step.
    float unit, decimals, exponent;  // Tick n reads n * unit, with so many decimals, times 10 to this power.
};

// Exact where pow() is not.
float ten_to(float exponent) {
    float power = 1.0;
    for (float i = 0.5; i < 38.0; i++) power *= i < abs(exponent) ? 10.0 : 1.0;
    return exponent < 0.0 ? 1.0 / power : power;
}

float digits_of(float whole) { return floor(log2(max(abs(whole), 1.0) + 0.5) / log2(10.0)) + 1.0; }

// Steps of 1, 2 or 5 times a power of ten, with at most `intervals` of them between the ends.
Ticks round_ticks(float one_end, float other_end, float intervals) {
    float low = min(one_end, other_end), high = max(one_end, other_end);
    float least = 0.9997 * max(max(high - low, 1e-4 * max(high, -low)), 1e-30) / intervals;
    float power = floor(log2(least / 5.0) / log2(10.0)) + 1.0, share = least / ten_to(power);
    float unit = share <= 1.0 ? 1.0 : share <= 2.0 ? 2.0 : 5.0, step = unit * ten_to(power);
    float first = ceil(low / step - 0.003), last = floor(high / step + 0.003);
    float magnitude = power + digits_of(unit * max(last, -first)) - 1.0;
    float exponent = magnitude > 5.5 || magnitude < -4.5 ? magnitude : 0.0;
    return Ticks(first, last, step, unit * ten_to(max(power - exponent, 0.0)), max(exponent - power, 0.0), exponent);
}

float number_width(float whole, float decimals) {
    return dot(u_advances, vec3(max(digits_of(whole), decimals + 1.0), decimals > 0.0, whole < 0.0));
}

// The glyph and pen of one character of whole / 10^decimals: MINUS, POINT, or else the nth digit from the right.
// The glyph is -1 if the number has no such character.
vec2 number_character(float whole, float decimals, float which) {
    float end = number_width(whole, decimals);
    if (which == MINUS) return vec2(whole < 0.0 ? MINUS : -1.0, 0.0);
    if (which == POINT) return vec2(decimals > 0.0 ? POINT : -1.0, end - decimals * u_advances.x - u_advances.y);
    if (which >= max(digits_of(whole), decimals + 1.0)) return vec2(-1.0);
    float shifted = floor((abs(whole) + 0.5) / ten_to(which));
    float point = decimals > 0.0 && which >= decimals ? u_advances.y : 0.0;
    return vec2(shifted - 10.0 * floor((shifted + 0.5) / 10.0), end - (which + 1.0) * u_advances.x - point);
}

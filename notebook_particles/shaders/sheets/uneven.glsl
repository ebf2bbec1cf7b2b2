// The fraction of the cycle at which a frame begins.
float begins(Sheet sheet, float frame) {
    return frame < sheet.frames ? dot(atlas_lookup(sheet.row + frame, 4.0), vec2(65536.0, 1.0)) / 16777216.0 : 1.0;
}

// How many frames of the latest cycle have gone by, when each has its own duration: a binary search.
float frames_played(Sheet sheet, float cycles) {
    float phase = fract(cycles + begins(sheet, sheet.start));
    float frame = 0.0;
    float stride = 2048.0;
    for (int i = 0; i < 12; i++) {
        if (begins(sheet, frame + stride) <= phase) frame += stride;
        stride *= 0.5;
    }
    float from = begins(sheet, frame);
    return frame + min((phase - from) / (begins(sheet, frame + 1.0) - from), 0.999);
}

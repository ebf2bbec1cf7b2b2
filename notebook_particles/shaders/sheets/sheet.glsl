// A sheet's cells are cut apart into the atlas, row by row from the top left, so none bleeds into another.
struct Sheet {
    float row;  // Of its first frame, in the table.
    float frames;
    float cycle;  // Seconds to play them all.
    float start;  // The frame shown at time 0.
    bool wraps;  // Whether the first frame follows the last.
    bool blends;
};

Sheet still(float row) {
    return Sheet(row, 1.0, 1.0, 0.0, false, false);
}

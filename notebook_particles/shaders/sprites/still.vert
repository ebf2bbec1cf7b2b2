// The row of the table that this particle shows.
float pick_row(Particle p, float pixels) {
    return texture_index();
}

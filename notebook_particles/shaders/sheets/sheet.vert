// The row of the table that this particle shows: a sheet plays by its age.
float pick_row(Particle p, float pixels) {
    return frame_at(sheet(), with_epsilon(p.age, u_time)).x;
}

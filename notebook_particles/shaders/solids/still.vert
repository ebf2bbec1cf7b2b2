// A still texture has no frame to pick.
void pick_frame() {}

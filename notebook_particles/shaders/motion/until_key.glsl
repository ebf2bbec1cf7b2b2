// Sets the clocks that keyframed forces read from the age `now` on, and gives the seconds until their next key.
float until_key(float now) {
    launched_at = effect_time(birth_time());
    float left = first_key(now + lifetime(), now) - now;
    during_step = launched_at + (now + 0.5 * left);
    return left;
}

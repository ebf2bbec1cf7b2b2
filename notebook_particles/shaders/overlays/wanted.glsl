attribute float a_overlay_mark;

// Each mark has a stored state of its own, which follows the particle until it reaches the mark's age.
float wanted_age() {
    float age = u_time - birth_time();
#ifdef PATHS
    return age_before(min(a_overlay_mark / overlay_segments() * lifetime(), overlay_whole() > 0.5 ? lifetime() : age));
#else
#ifdef STROBE
    float flash = a_overlay_mark * overlay_interval();
    return flash < lifetime() ? age_before(min(flash, age)) : -1.0;
#else
    return age < lifetime() ? age_before(age - 0.002) : -1.0;  // An arrow looks back this far.
#endif
#endif
}

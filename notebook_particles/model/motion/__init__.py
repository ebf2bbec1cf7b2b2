"""Forces, paths and the user's own formulas."""

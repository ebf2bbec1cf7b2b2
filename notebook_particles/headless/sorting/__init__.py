"""Depth order, by the rules of `drawlist.Sort`, as js/player/sorting/ makes it."""

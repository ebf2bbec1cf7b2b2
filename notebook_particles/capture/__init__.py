"""Frames, comparisons and encoders."""

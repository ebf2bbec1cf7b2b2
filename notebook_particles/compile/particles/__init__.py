"""Emitters as draws."""

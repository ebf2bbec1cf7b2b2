"""Colours, textures and blending."""

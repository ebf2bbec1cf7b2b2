"""Scenes as files and as code."""

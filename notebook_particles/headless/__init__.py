"""Renders draw lists with moderngl, without a browser. Importing this loads no GL; the first job does."""

from .drivers import NoGLError

__all__ = ["NoGLError"]

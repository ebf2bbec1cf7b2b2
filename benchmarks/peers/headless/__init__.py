"""The entrants without a browser, a module each, so that a cold start imports only its own.

``scene(count)`` gives a function from a time to a picture, and a function that names the renderer.
"""

from importlib import import_module

LABELS = {
    "ours": "Ours",
    "bare_float": "Bare float",
    "bare_plain": "Bare 8-bit",
    "vispy_gloo": "Bare VisPy gloo",
    "pygfx_points": "pygfx",
    "vispy_markers": "VisPy",
    "matplotlib_scatter": "Matplotlib",
}
LIBRARIES = ("pygfx_points", "vispy_markers", "matplotlib_scatter")


def scene(name, count):
    return import_module(f"{__name__}.{name}").scene(count)


def save(picture, path):
    """Write a PNG: by the picture's own means if it has any, and otherwise with Pillow."""
    if not hasattr(picture, "save"):
        from PIL import Image

        picture = Image.fromarray(picture[..., :3])
    picture.save(path)

"""The numeric keys. Everywhere else they go by their plist names."""

from __future__ import annotations

CHANNELS = ("Red", "Green", "Blue", "Alpha")

# Each key that has a variance, with the key of that.
VARIANCES = {
    **{
        key: f"{key}Variance"
        for key in (
            "particleLifespan",
            "angle",
            "speed",
            "maxRadius",
            "minRadius",
            "rotatePerSecond",
            "startParticleSize",
            "finishParticleSize",
            "rotationStart",
            "rotationEnd",
        )
    },
    **{f"{way}Acceleration": f"{way}AccelVariance" for way in ("radial", "tangential")},
    **{f"sourcePosition{axis}": f"sourcePositionVariance{axis}" for axis in "xy"},
    **{f"{end}Color{c}": f"{end}ColorVariance{c}" for end in ("start", "finish") for c in CHANNELS},
}
# Ours, which engines ignore: the middle of the view, its height, and the size of the canvas, all in pixels.
FRAMING = tuple(
    f"notebookParticles{key}" for key in ("Centerx", "Centery", "ViewHeight", "Canvasx", "Canvasy")
)
WHOLE_NUMBERS = ("emitterType", "maxParticles", "blendFuncSource", "blendFuncDestination")
NUMBERS = (
    *WHOLE_NUMBERS,
    "duration",
    "gravityx",
    "gravityy",
    *(k for pair in VARIANCES.items() for k in pair),
)

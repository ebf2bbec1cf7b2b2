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
WHOLE_NUMBERS = ("emitterType", "maxParticles", "blendFuncSource", "blendFuncDestination")
NUMBERS = (
    *WHOLE_NUMBERS,
    "duration",
    "gravityx",
    "gravityy",
    *(k for pair in VARIANCES.items() for k in pair),
)

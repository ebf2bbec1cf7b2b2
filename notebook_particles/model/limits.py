"""The most that an effect may ask for. More is refused where it is typed."""

from ..drawlist import MAX_SIDE

PARTICLES = 10_000_000  # In one effect, with children and overlapping generations.
SIDE = MAX_SIDE
GENERATIONS = 1000  # Of one looping emitter at once; each is a draw call.
LEVELS = 4  # Emitters in one line of descent.
CHILDREN = 8  # For one trigger of one emitter.
KEYS = 16  # Of an OverLife curve, or of Keyframes.
KEY_TIME = 1e6  # Seconds either side of 0.
UNIFORM_VECTORS = 128  # In one vertex shader: all that WebGL 1 promises.
PATH_POINTS = 32
FORCES = 8
TEXTURES = 4096  # Images in one layer.
TEXTURE_SIDE = 2048  # Larger images are shrunk to this.
FIELD_SAMPLES = TEXTURE_SIDE**2  # In one emitter's vector fields, which share a texture.
MAGNITUDE = 1e18  # Of most numbers. Shaders square lengths in float32.
STRENGTH = 1e36  # Of a force's strength or a formula's parameter.
SMALLEST = (
    1e-37  # Of a length, speed, strength or parameter that is not 0. GPUs flush less than 1.2e-38 to 0.
)

"""Particle Designer files, written here without the code under test."""

import base64
import gzip
import io
import plistlib
import re
from xml.etree import ElementTree

import numpy as np
from PIL import Image

import notebook_particles as nbp

SUFFIXES = [".plist", ".pex"]


def image_bytes(pixels, format="PNG", **options):
    file = io.BytesIO()
    Image.fromarray(np.asarray(pixels, np.uint8)).save(file, format, **options)
    return file.getvalue()


def flat(color, height=4, width=4):
    return np.full((height, width, len(color)), color, np.uint8)


def embedded(image):
    return base64.b64encode(gzip.compress(image)).decode()


def colors(stem, *channels):
    return dict(
        zip((stem + name for name in ("Red", "Green", "Blue", "Alpha")), map(float, channels), strict=True)
    )


WHITE = flat((255, 255, 255, 255))
# A stream of still, white squares.
PLAIN = {
    "maxParticles": 50,
    "duration": -1.0,
    "particleLifespan": 2.0,
    "startParticleSize": 40.0,
    "finishParticleSize": 40.0,
    **colors("startColor", 1.0, 1.0, 1.0, 1.0),
    **colors("finishColor", 1.0, 1.0, 1.0, 1.0),
    "blendFuncSource": 1,
    "blendFuncDestination": 771,
    "textureFileName": "spark.png",
    "textureImageData": embedded(image_bytes(WHITE)),
}
# Every key of gravity mode, each with its own value.
BUSY = {
    "maxParticles": 80,
    "particleLifespan": 1.5,
    "particleLifespanVariance": 0.25,
    "sourcePositionx": 160.5,
    "sourcePositiony": 240.25,
    "sourcePositionVariancex": 12.0,
    "sourcePositionVariancey": 3.5,
    "angle": 75.5,
    "angleVariance": 200.0,
    "speed": 90.0,
    "speedVariance": 20.5,
    "gravityx": 11.0,
    "gravityy": -42.5,
    "radialAcceleration": -30.0,
    "radialAccelVariance": 7.0,
    "tangentialAcceleration": 25.0,
    "tangentialAccelVariance": 4.0,
    "startParticleSize": 20.0,
    "startParticleSizeVariance": 30.0,
    "finishParticleSize": 8.0,
    "finishParticleSizeVariance": 2.0,
    "rotationStart": 10.0,
    "rotationStartVariance": 15.0,
    "rotationEnd": -200.0,
    "rotationEndVariance": 45.0,
    **colors("startColor", 0.9, 0.5, 0.1, 0.8),
    **colors("startColorVariance", 0.3, 0.1, 0.2, 0.05),
    **colors("finishColor", 0.2, 0.3, 0.7, 0.1),
    **colors("finishColorVariance", 0.0, 0.15, 0.25, 0.1),
    "blendFuncSource": 770,
    "blendFuncDestination": 1,
}
ORBITS = {
    "emitterType": 1,
    "angle": 30.0,
    "angleVariance": 20.0,
    "maxRadius": 120.0,
    "maxRadiusVariance": 15.0,
    "minRadius": 10.0,
    "minRadiusVariance": 5.0,
    "rotatePerSecond": 100.0,
    "rotatePerSecondVariance": 30.0,
}


def pex_place(key):
    """(element, attribute)."""
    if key.startswith("texture"):
        return "texture", "name" if key == "textureFileName" else "data"
    if part := re.fullmatch(r"(.+)(x|y|Red|Green|Blue|Alpha)", key):
        return part[1], part[2].lower()
    odd = {"particleLifespan": "particleLifeSpan", "finishParticleSizeVariance": "FinishParticleSizeVariance"}
    return odd.get(key, key), "value"


def text(suffix, **keys):
    """A file of `PLAIN` and `keys`, which go by their plist names. None leaves a key out."""
    values = {key: value for key, value in (PLAIN | keys).items() if value is not None}
    if suffix == ".plist":
        return plistlib.dumps(values).decode()
    elements = {}
    for key, value in values.items():
        element, attribute = pex_place(key)
        elements[element] = f'{elements.get(element, "")} {attribute}="{value}"'
    body = "".join(f"  <{element}{attributes}/>\n" for element, attributes in elements.items())
    return (
        f'<?xml version="1.0" encoding="UTF-8"?>\n<particleEmitterConfig>\n{body}</particleEmitterConfig>\n'
    )


class Folder:
    """Writes files, and loads them."""

    def __init__(self, path):
        self.path = path

    def load_bytes(self, name, data, **options):
        (self.path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return nbp.load(self.path / name, **options)

    def load(self, suffix, **keys):
        return self.load_bytes("effect" + suffix, text(suffix, **keys))


def same_effect(a, b):
    """Whether the emitters and cameras are equal, wherever their textures came from."""
    return a.camera.arguments() == b.camera.arguments() and _described(a) == _described(b)


def _described(effect):
    arguments = effect.layers[0].arguments()
    return {name: v.tolist() if isinstance(v, np.ndarray) else v for name, v in arguments.items()}


def saved(folder, effect, suffix):
    effect.save(folder.path / f"saved{suffix}")
    return folder.path / f"saved{suffix}"


def reader(path):
    """A function from a key's plist name to its value, as an engine would look it up."""
    if path.suffix == ".plist":
        return plistlib.loads(path.read_bytes()).__getitem__
    root = ElementTree.parse(path).getroot()
    assert root.tag == "particleEmitterConfig"
    return lambda key: root.find(pex_place(key)[0]).attrib[pex_place(key)[1]]

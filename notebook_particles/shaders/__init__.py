"""GLSL ES 1.00 files. `compile` joins the ones that an effect needs."""

import functools
from pathlib import Path


@functools.cache
def source(name: str) -> str:
    return (Path(__file__).parent / name).read_text(encoding="utf-8")

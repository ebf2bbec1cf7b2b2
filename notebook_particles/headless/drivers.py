"""Finds a GL driver that can run our shaders."""

from __future__ import annotations

import os
import re
import sys
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    import moderngl

_LINUX_ADVICE = (
    "Install Mesa, which needs no GPU or screen: on Debian or Ubuntu, "
    "`sudo apt-get install libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri`; on Fedora, "
    "`sudo dnf install mesa-libEGL mesa-libGL mesa-dri-drivers`."
)
ADVICE = _LINUX_ADVICE if sys.platform == "linux" else "Install a graphics driver with OpenGL 4.1 or later."
MOST_DEVICES = 32
# How glcontext says that it has run out of devices, or has no library to ask.
_NO_MORE = re.compile(r"requested device index|not loaded|not found|eglQueryDevices")

_VERTEX = """#version 100
attribute vec2 a_place;
varying float v_light;
void main() { v_light = 0.75; gl_Position = vec4(a_place, 0.0, 1.0); gl_PointSize = 4.0; }"""
_FRAGMENT = """#version 100
precision highp float;
varying float v_light;
void main() { gl_FragColor = vec4(v_light); }"""

# Devices that failed their test, and why. One that did not open is tried again: Mesa may since have been installed.
_unfit: dict[int, str] = {}


class NoGLError(RuntimeError):
    """This machine cannot render without a browser. The widget does not need to."""


def open_context() -> moderngl.Context:
    """A context on the first device that passes `fault_of`."""
    reasons: list[str] = []
    for number, settings in enumerate(_devices()):
        if number not in _unfit:
            try:
                import moderngl

                context = moderngl.create_context(standalone=True, require=330, **settings)
            except Exception as error:  # glcontext raises plain Exception.
                if isinstance(error, ImportError) or _NO_MORE.search(str(error)):
                    reasons = reasons or [str(error)]
                    break
                reasons.append(str(error))
                continue
            if not (fault := fault_of(context)):
                return context
            _unfit[number] = f"{context.info['GL_RENDERER']}, OpenGL {context.info['GL_VERSION']}, {fault}"
            context.release()
        reasons.append(_unfit[number])
    raise NoGLError(
        f"Rendering without a browser needs OpenGL ({'; '.join(dict.fromkeys(reasons))}). {ADVICE}"
    )


def _devices() -> list[dict[str, Any]]:
    # Without a screen Linux needs EGL; macOS and Windows have one backend each.
    if sys.platform != "linux":
        return [{}]
    chosen = "GLCONTEXT_DEVICE_INDEX" in os.environ  # glcontext then ignores ours.
    return [{"backend": "egl", "device_index": index} for index in range(1 if chosen else MOST_DEVICES)]


def fault_of(context: moderngl.Context) -> str:
    """Why a context cannot do what the renderer needs, or nothing. It adds two points into a float target."""
    import moderngl

    # moderngl asks for limits that an older GL does not have, which is harmless but leaves an error.
    _ = context.info, context.error
    try:
        program = context.program(vertex_shader=_VERTEX, fragment_shader=_FRAGMENT, varyings=("v_light",))
    except moderngl.Error:
        return "cannot compile GLSL ES 1.00, which needs OpenGL 4.1 or GL_ARB_ES2_compatibility"
    try:
        places, fed_back = context.buffer(bytes(16)), context.buffer(bytes(8))
        points = context.vertex_array(program, [(places, "2f4", "a_place")])
        texture = context.texture((4, 4), 4, dtype="f4")
        target = context.framebuffer(texture)
        target.use()
        target.clear()
        context.enable_only(moderngl.BLEND | moderngl.PROGRAM_POINT_SIZE)
        context.blend_func = moderngl.ONE, moderngl.ONE
        points.render(moderngl.POINTS)
        points.transform(fed_back, moderngl.POINTS)
        pixels, lights = (np.frombuffer(data, "f4") for data in (target.read(dtype="f4"), fed_back.read()))
    except moderngl.Error as error:
        return f"fails to draw a test picture: {error}"
    for made in (points, places, fed_back, program):  # The target stays, as moderngl will bind it again.
        made.release()
    if (code := context.error) != "GL_NO_ERROR":
        return f"reports {code} for a test picture"
    right = np.allclose(pixels, 1.5, atol=0.01) and np.allclose(lights, 0.75)
    return "" if right else "draws a test picture wrongly"

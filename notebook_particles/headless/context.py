"""One GL context, owned by one thread.

A context used from another thread silently draws black, widget callbacks run on other threads than cells,
and a second context disturbs the first. So every job is handed to the same thread.
"""

from __future__ import annotations

import functools
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, Concatenate, ParamSpec, TypeVar

if TYPE_CHECKING:
    from .player import Player

P = ParamSpec("P")
R = TypeVar("R")

_LINUX_ADVICE = (
    "Install Mesa, which needs no GPU or screen: on Debian or Ubuntu, "
    "`sudo apt-get install libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri`; on Fedora, "
    "`sudo dnf install mesa-libEGL mesa-libGL mesa-dri-drivers`."
)
ADVICE = _LINUX_ADVICE if sys.platform == "linux" else "Install a graphics driver with OpenGL 4.1 or later."

_thread = ThreadPoolExecutor(1, "notebook-particles-gl")


class NoGLError(RuntimeError):
    """This machine cannot render without a browser. The widget does not need to."""


@functools.cache
def _player() -> Player:
    try:
        import moderngl

        from .player import Player

        # Without a screen Linux needs EGL; macOS and Windows have one backend each.
        backend = {"backend": "egl"} if sys.platform == "linux" else {}
        context = moderngl.create_context(standalone=True, require=330, **backend)  # type: ignore[arg-type]
    except Exception as error:  # glcontext raises plain Exception.
        raise NoGLError(f"Rendering without a browser needs OpenGL ({error}). {ADVICE}") from error
    return Player(context)


def run(job: Callable[Concatenate[Player, P], R], *args: P.args, **options: P.kwargs) -> R:
    """``job(player, ...)`` on the GL thread."""
    future = _thread.submit(lambda: job(_player(), *args, **options))
    try:
        return future.result()
    finally:
        future.cancel()  # After Ctrl-C, a job that has not started never does.

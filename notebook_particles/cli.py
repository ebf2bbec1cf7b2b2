"""The ``notebook-particles`` command."""

from __future__ import annotations

import argparse
import json
import math
import platform
import signal
import sys
import warnings
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path
from typing import Any, NoReturn

import numpy as np

from . import presets
from .capture import encoders, png
from .capture.atomic_write import as_path, write_files
from .capture.comparison import compare
from .effect import Effect, load
from .headless import NoGLError, context, drivers
from .messages import suggestion
from .model.layers.emitter import Emitter
from .version import __version__

NAME = "notebook-particles"
FAILED, INTERRUPTED = 2, 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    # Stopping by a signal takes the same way out as Ctrl-C, which removes unfinished files.
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: _say(f"warning: {message}")
            options = _parser().parse_args(arguments)
            return int(options.run(options))
    except KeyboardInterrupt:
        _say("interrupted")
        return INTERRUPTED
    except Exception as error:
        named = isinstance(error, OSError) and error.filename and f"{error.filename}: {error.strerror}."
        _say(f"error: {named or str(error) or type(error).__name__}")
        return FAILED
    finally:
        signal.signal(signal.SIGTERM, before)


def _say(message: str) -> None:
    print(f"{NAME}: {' '.join(message.split())}", file=sys.stderr)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(f"{message}. See `{self.prog} --help`.")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog=NAME, description="Render and compare particle effects without a browser.")
    parser.add_argument("--version", action="version", version=f"{NAME} {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    render = commands.add_parser(
        "render", help="save an effect as a picture, animation or file", epilog=f"Presets: {_presets()}."
    )
    render.set_defaults(run=_render)
    render.add_argument(
        "input", metavar="INPUT", help="a .json, .png, .plist or .pex file, or a preset's name"
    )
    render.add_argument(
        "-o",
        "--output",
        required=True,
        type=as_path,
        help=".png, frames/%%04d.png, .gif, .apng, .webp, .mp4, .webm, .html, .json, .plist or .pex",
    )
    render.add_argument(
        "--time", type=float, metavar="T", help="of a still, or of an animation's start, in seconds"
    )
    render.add_argument("--duration", type=float, metavar="D", help="seconds to record (default: one loop)")
    render.add_argument("--fps", type=float, metavar="N", help="frames a second (default: 30)")
    render.add_argument("--scale", type=float, metavar="S", help="multiplies the width and height")
    render.add_argument("--texture", metavar="IMAGE", help="replaces the texture of a .plist or .pex")

    comparing = commands.add_parser(
        "compare", help="compare two pictures: exit 0 if the same, 1 if different"
    )
    comparing.set_defaults(run=_compare)
    comparing.add_argument("a", metavar="A", help="an image file")
    comparing.add_argument("b", metavar="B", help="another of the same size")
    comparing.add_argument("--diff", type=as_path, metavar="PATH", help="write a heat map to this .png")
    comparing.add_argument("--json", action="store_true", help="print the figures as JSON")
    comparing.add_argument(
        "--tolerance",
        type=int,
        metavar="N",
        help="per channel, of 255 (default: 10, or 1 for the same renderer and precision)",
    )
    comparing.add_argument("--allow-pixels", type=int, default=0, metavar="N", help="that may differ by more")

    commands.add_parser("doctor", help="report the GL in use, and what to install").set_defaults(run=_doctor)
    return parser


def _presets() -> str:
    return ", ".join(presets.__all__)


def _given(**options: Any) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def _effect(name: str, texture: str | None) -> Effect:
    if Path(name).suffix:
        return load(name, **_given(texture=texture))
    if (preset := name.lower().replace("-", "_")) not in presets.__all__:
        hint = suggestion(preset, presets.__all__) or f" The presets are {_presets()}."
        raise ValueError(f"{name!r} is neither a preset nor a .json, .png, .plist or .pex file.{hint}")
    if texture is not None:
        raise ValueError("--texture is for .plist and .pex files.")
    effect: Effect = getattr(presets, preset)()
    return effect


def _render(options: argparse.Namespace) -> int:
    effect, output = _effect(options.input, options.texture), options.output
    settings = _given(t=options.time, duration=options.duration, fps=options.fps, scale=options.scale)
    source = as_path(options.input)
    if source.suffix.lower() == output.suffix.lower() == ".png" and not encoders.is_sequence(output):
        label = png.read_label(source)  # A frame is drawn again as it was.
        settings = {
            name: float(text) for name, text in _given(t=label.time, scale=label.scale).items()
        } | settings
    effect.save(output, **settings)
    return 0


def _compare(options: argparse.Namespace) -> int:
    if options.diff and options.diff.suffix.lower() != ".png":
        raise ValueError(f"--diff writes a .png, got {options.diff.name!r}.")
    if options.diff and options.diff.resolve() in (
        as_path(name).resolve() for name in (options.a, options.b)
    ):
        raise ValueError(f"--diff would overwrite {options.diff}, which is being compared.")
    found = compare(options.a, options.b, tolerance=options.tolerance, allow_pixels=options.allow_pixels)
    if options.diff:
        write_files({options.diff: png.encode(np.asarray(found.diff))})
    names = ("ok", "psnr", "max_difference", "differing_pixels", "tolerance", "allow_pixels", "renderers")
    figures = {name: getattr(found, name) for name in names} | (
        {"psnr": None} if math.isinf(found.psnr) else {}
    )
    print(json.dumps(figures) if options.json else found)
    return 0 if found.ok else 1


def _installed(package: str, otherwise: str) -> str:
    try:
        return f"{package} {metadata.version(package)}"
    except metadata.PackageNotFoundError:
        return f"not installed: pip install {otherwise}"


def _doctor(_: argparse.Namespace) -> int:
    report = {
        "Package": f"{NAME} {__version__}",
        "Python": f"{platform.python_version()} on {platform.system()} {platform.machine()}",
        "Notebook": _installed("anywidget", "anywidget"),
        "Video": _installed("av", f"'{NAME}[video]'"),
    }
    try:
        report |= context.run(context.describe)
        works = bool(np.asarray(Effect(Emitter(), width=8, height=8).render())[..., :3].any())
        report["Headless"] = "works" if works else f"draws nothing. {drivers.ADVICE}"
    except Exception as error:  # The report matters most when something is wrong.
        advice = "" if isinstance(error, NoGLError) else f" {drivers.ADVICE}"
        works, report["Headless"] = False, f"{error}{advice} The notebook view works without it."
    print("\n".join(f"{name + ':':10}{text}" for name, text in report.items()))
    return 0 if works else 1

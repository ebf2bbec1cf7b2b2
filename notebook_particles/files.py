"""Which writer or reader a file's suffix stands for. Each imports its format when it is first used."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from .capture import encoders, frames, png
from .capture.atomic_write import PathLike, as_path, check_replaceable, write_files
from .formats.document import writer
from .messages import suggestion
from .model.scene import Scene


def save(scene: Scene, path: PathLike, **options: Any) -> None:
    """Write `scene` in the format that the suffix names. On any failure, nothing is written or replaced."""
    path = as_path(path)
    write = encoders.save if encoders.is_sequence(path) else _by_suffix(_WRITERS, path, "save")
    _check_options(write, options, f"Saving {path.name}")
    check_replaceable(path)
    write(scene, path, **options)


def read(path: PathLike, **options: Any) -> Scene:
    """The scene in a file, by its suffix."""
    path = as_path(path)
    load = _by_suffix(_READERS, path, "load")
    _check_options(load, options, f"Loading {path.name}")
    scene: Scene = load(path, **options)
    return scene


def _by_suffix(table: Mapping[str, Callable[..., Any]], path: Path, verb: str) -> Callable[..., Any]:
    if (suffix := path.suffix.lower()) not in table:
        raise ValueError(f"Cannot {verb} {path.name!r}: its suffix must be one of {', '.join(table)}.")
    return table[suffix]


def _check_options(function: Callable[..., Any], options: Mapping[str, Any], doing: str) -> None:
    known = [p.name for p in inspect.signature(function).parameters.values() if p.kind is p.KEYWORD_ONLY]
    for name in options:
        if name not in known:
            hint = suggestion(name, known)
            if function is _save_still and name in ("duration", "fps"):
                hint = " For an animation, save a .apng, or a sequence such as frames/%04d.png."
            raise TypeError(f"{doing} takes {', '.join(known) or 'no options'}; got {name}.{hint}")


def _save_still(scene: Scene, path: Path, *, t: float | None = None, scale: float = 1) -> None:
    if found := re.search(r"%[1-9]d(?![A-Za-z])|\{:\d*d\}", path.name):
        raise ValueError(
            f"Cannot save {path.name!r}: to number a sequence, write %04d in place of {found[0]}."
        )
    next(frames.render_frames(scene, [t], scale)).save(path)


def _save_json(scene: Scene, path: Path) -> None:
    write_files({path: writer.dumps(scene)})


def _save_page(scene: Scene, path: Path, *, title: str | None = None) -> None:
    from .widget.page import standalone_html

    write_files({path: standalone_html(scene, title).encode()})


def _save_designer(scene: Scene, path: Path) -> None:
    from .capture.baking import built_in_sprite
    from .formats import designer

    write_files(designer.write(scene, path, built_in_sprite))


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def _read_json(path: Path) -> Scene:
    from .formats.document.reader import loads

    with _naming(path):
        return loads(path.read_bytes())


def _read_png(path: Path) -> Scene:
    from .formats.document.reader import loads

    with _naming(path):
        if (document := png.read_label(path).document) is None:
            raise ValueError(
                "This PNG holds no effect. Only those saved as a single frame do, and image editors may drop it."
            )
        return loads(document)


def _read_designer(path: Path, *, texture: Any = None) -> Scene:
    from .formats import designer

    return designer.read(path, texture)


_WRITERS: dict[str, Callable[..., None]] = {
    ".png": _save_still,
    **dict.fromkeys(encoders.FORMATS, encoders.save),
    ".html": _save_page,
    ".json": _save_json,
    ".plist": _save_designer,
    ".pex": _save_designer,
}
_READERS: dict[str, Callable[..., Scene]] = {
    ".json": _read_json,
    ".png": _read_png,
    ".plist": _read_designer,
    ".pex": _read_designer,
}

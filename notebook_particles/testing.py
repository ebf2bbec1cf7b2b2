"""Picture tests: hold a frame to a stored reference."""

from __future__ import annotations

import numpy as np

from .capture import png
from .capture.atomic_write import PathLike, as_path, write_files
from .capture.comparison import compare, read_picture
from .capture.frame import Frame

__all__ = ["assert_matches"]

UPDATE_FLAG = "--update-frames"
updating = False  # The pytest plugin sets this for a run with the flag.


def assert_matches(
    frame: Frame, path: PathLike, *, tolerance: int | None = None, allow_pixels: int = 0
) -> None:
    """Fail unless `frame` matches the reference PNG at `path`, as `compare` judges it.

    A failure leaves ``NAME.actual.png`` and ``NAME.diff.png`` beside the reference, and a pass removes them.
    A missing reference fails. Only ``pytest --update-frames`` writes references, and only those that would fail.
    """
    __tracebackhide__ = True
    if not isinstance(frame, Frame):
        raise TypeError(
            f"assert_matches takes a Frame, such as effect.render(t); got {type(frame).__name__}."
        )
    path = as_path(path)
    if path.suffix.lower() != ".png":
        raise ValueError(f"A reference frame is a .png, got {path.name!r}.")
    actual, diff = path.with_suffix(".actual.png"), path.with_suffix(".diff.png")
    for stale in (actual, diff):
        stale.unlink(missing_ok=True)

    try:
        reference = read_picture(path, "Reference frame")
    except ValueError as error:
        if updating:
            return frame.save(path)
        cause = error if path.exists() else f"There is no reference frame {path}."
        raise AssertionError(f"{cause} To write it, run pytest {UPDATE_FLAG}.") from None

    height, width = reference.pixels.shape[:2]
    resized = (width, height) != (frame.width, frame.height)
    found = None if resized else compare(frame, reference, tolerance=tolerance, allow_pixels=allow_pixels)
    if found is not None and found.ok:
        return None
    if updating:
        return frame.save(path)
    write_files(
        {actual: frame.to_png()} | ({} if found is None else {diff: png.encode(np.asarray(found.diff))})
    )
    lines = [
        f"The frame does not match {path}.",
        f"It is {frame.width} x {frame.height}, and the reference {width} x {height}."
        if resized
        else str(found),
        f"  reference: drawn by {reference.renderer or 'an unknown renderer'}",
        f"  actual:    drawn by {frame.renderer}, saved as {actual}",
        *([] if resized else [f"  diff:      {diff}"]),
    ]
    if reference.renderer and reference.blends_unlike(read_picture(frame, "frame")):
        was = reference.precision or "16 or 8"
        lines.append(f"The effect has precision={frame.precision}, and the reference was drawn with {was}.")
    raise AssertionError("\n".join([*lines, f"If the change is wanted, run pytest {UPDATE_FLAG}."]))

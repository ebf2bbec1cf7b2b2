"""MP4 and WebM, through PyAV."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np

from ...model.properties.arrays import Array
from ..animation import Timing
from ..frame import Frame
from ..pixels import premultiplied

try:
    import av
    from av.video.reformatter import VideoReformatter
except ImportError as error:
    raise ImportError(
        "Video needs PyAV: pip install 'notebook-particles[video]'. A .gif, .webp or .apng needs nothing more."
    ) from error

# aq-mode 3 spends bits on dark areas, where glows would band.
H264 = {"preset": "superfast", "crf": "18", "x264-params": "aq-mode=3"}
VP9 = {"deadline": "good", "cpu-used": "5", "crf": "24", "b": "0", "row-mt": "1"}
_BT709, _SRGB, _LIMITED = 1, 13, 1  # FFmpeg's numbers. Untagged, players guess, and each guesses differently.


def write_mp4(path: Path, frames: Iterator[Frame], timing: Timing, transparent: bool) -> None:
    """H.264 in the form that every browser plays, which has no alpha and only even sides."""
    pictures = (_even(premultiplied(frame.pixels) if transparent else frame.pixels) for frame in frames)
    with av.open(str(path), "w", "mp4", options={"movflags": "+faststart"}) as container:
        _encode(container, "libx264", H264, "yuv420p", pictures, timing.fps)


def write_webm(path: Path, frames: Iterator[Frame], timing: Timing, transparent: bool) -> None:
    """VP9, which keeps alpha and any size."""
    with av.open(str(path), "w", "webm") as container:
        layout = "yuva420p" if transparent else "yuv420p"
        _encode(container, "libvpx-vp9", VP9, layout, (frame.pixels for frame in frames), timing.fps)


def _even(pixels: Array) -> Array:
    rows, columns = pixels.shape[0] % 2, pixels.shape[1] % 2
    return np.pad(pixels, ((0, rows), (0, columns), (0, 0)), "edge") if rows or columns else pixels


def _encode(
    container: Any, codec: str, options: dict[str, str], layout: str, pictures: Iterator[Array], fps: float
) -> None:
    stream = container.add_stream(codec, Fraction(fps).limit_denominator(1001), options=dict(options))
    context, converter = stream.codec_context, VideoReformatter()
    context.pix_fmt, context.thread_type = layout, "AUTO"
    context.colorspace = context.color_primaries = _BT709
    context.color_trc, context.color_range = _SRGB, _LIMITED
    for number, pixels in enumerate(pictures):
        if number == 0:
            context.height, context.width = pixels.shape[:2]
        picture = av.VideoFrame.from_ndarray(pixels, "rgba")
        picture = converter.reformat(picture, format=layout, dst_colorspace="ITU709", dst_color_range="MPEG")
        picture.pts = number
        container.mux(stream.encode(picture))
    container.mux(stream.encode())

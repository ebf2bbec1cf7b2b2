"""The colour bar's ticks, and its text against FreeType's."""

from pathlib import Path

import matplotlib
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont
from scipy import ndimage

from notebook_particles import ByValue, Camera, ColorBar, Cube, Effect
from tests.canvas import box, one, pixels

FONT = Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf")
SCALE = 4


def barred(limits=(0, 1), label="", *layers, **options):
    dot = one(size=0, color=ByValue("age", ["#00f", "#0f0"], limits))
    return Effect(dot, *layers, ColorBar(label, color="red"), width=160, height=300, **options)


def cropped(lit):
    left, top, right, bottom = box(lit)
    return lit[top:bottom, left:right]


def reads(lit, text, em):
    """Whether the two differ nowhere by more than 3 pixels, at 4 times the size."""
    image = Image.new("L", (900, 120))
    ImageDraw.Draw(image).text((9, 9), text, 255, ImageFont.truetype(FONT, em * SCALE))
    ours, theirs = cropped(lit), cropped(np.asarray(image) > 127)
    if np.abs(np.subtract(ours.shape, theirs.shape)).max() > 3:
        return False
    theirs = np.asarray(Image.fromarray(theirs).resize(ours.shape[::-1]))
    return all(ndimage.distance_transform_edt(~a)[b].max() <= 3 for a, b in [(ours, theirs), (theirs, ours)])


@pytest.mark.parametrize(
    ("limits", "unit", "numbers"),
    [
        ((0, 1), 1, "0.0 0.2 0.4 0.6 0.8 1.0"),
        ((-130, 170), 1, "-100 -50 0 50 100 150"),
        ((0.0372, 0.031), 1, "0.031 0.032 0.033 0.034 0.035 0.036 0.037"),
        ((1e-9, 2.7e-8), 1e-8, "0.5 1.0 1.5 2.0 2.5"),
    ],
)
def test_round_numbers_stand_beside_their_colours(limits, unit, numbers):
    picture = pixels(barred(limits), scale=SCALE)
    _, top, right, bottom = box(picture[..., 1] + picture[..., 2] > 200)
    ink = picture[..., 0] > 127
    ticks = ndimage.find_objects(ndimage.label(ink[:, right + 2 * SCALE])[0])
    heights = [(tick.start + tick.stop) // 2 for (tick,) in ticks][:: -1 if limits[0] < limits[1] else 1]
    heights = [y for y in heights if top - SCALE <= y <= bottom + SCALE]
    for y, text in zip(heights, numbers.split(), strict=True):
        share = (float(text) * unit - limits[0]) / (limits[1] - limits[0])
        assert picture[np.clip(y, top, bottom - 1), right - 9, 1] == pytest.approx(255 * share, abs=2)
        number = ink[y - 7 * SCALE : y + 7 * SCALE, right + 6 * SCALE :]
        assert reads(number, text.replace("-", "\N{MINUS SIGN}"), 13)
        assert not reads(number, text.replace("-", "\N{MINUS SIGN}")[:-1] + "9", 13)


def test_the_label_is_the_fonts():
    label = "Tøv Δλ² (°)"
    ink = pixels(barred(label=label), scale=SCALE)[:, -28 * SCALE :, 0] > 127
    assert reads(np.rot90(ink, -1), label, 14)


def test_nothing_in_the_scene_touches_it():
    plain = pixels(barred(label="A"))
    camera = Camera(eye=(1, 2, 3), spin=20)
    busy = pixels(barred((0, 1), "A", Cube(size=3), bloom=3, tone_map="filmic", camera=camera))
    clear = pixels(barred(label="A", background=None))
    left, top, right, bottom = box(plain[..., 1] + plain[..., 2] > 200)
    inside = slice(top - 1, bottom + 1), slice(left - 1, right + 1)
    assert np.array_equal(busy[inside], plain[inside]) and np.array_equal(clear[inside], plain[inside])


@pytest.mark.parametrize(("background", "ink"), [("black", 237), ("navy", 237), ("white", 26), ("gold", 26)])
def test_its_ink_stands_out(background, ink):
    effect = barred(label="HH", background=background)
    effect.layers[-1].color = None
    green = pixels(effect, scale=2)[:, -56:, 1]
    assert (green.max() if ink > 127 else green.min()) == pytest.approx(ink, abs=1)

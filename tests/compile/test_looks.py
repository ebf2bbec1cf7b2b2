"""Bright light, the alpha test, pixel art, sheets with gaps and the painted built-ins."""

import colorsys
import json
import pickle

import numpy as np
import pytest

import notebook_particles as nbp
from notebook_particles import Blend, Bloom, Emitter, Keyframes, OverLife, SpriteSheet
from tests.canvas import on_paper, one, pixels, red

ORANGE = (1, 0.4, 0.1)


def hue(rgb):
    return 360 * colorsys.rgb_to_hsv(*map(float, rgb[:3]))[0]


@pytest.mark.parametrize(("intensity", "factor"), [(3, 3), (0, 0), ([2], 2), (OverLife([0, 8]), 2)])
def test_intensity_multiplies_light_and_leaves_alpha(intensity, factor):
    pane = one(color=(0.2, 0.1, 0, 0.5), intensity=intensity)
    expected = 255 * np.array([0.1 * factor, 0.05 * factor, 0.5])
    assert pixels(on_paper(pane, background="blue"))[50, 50, :3] == pytest.approx(expected, abs=1)


@pytest.mark.parametrize("options", [{}, {"bloom": 1}, {"background": None}, {"precision": 16}])
@pytest.mark.parametrize("intensity", [1, 4, 20])
def test_the_tone_map_keeps_orange_orange(intensity, options):
    lamp = one(color=ORANGE, intensity=intensity, size=40, blend="add")
    picture = pixels(on_paper(lamp, tone_map="filmic", **options))
    assert 0 <= hue(picture[50, 50]) - hue(ORANGE) + 0.5 < 12
    if "bloom" in options:
        assert abs(hue(picture[50, 75]) - hue(ORANGE)) < 12


def test_the_tone_map_spares_dim_light_and_tells_bright_lights_apart():
    levels = [0.25, 0.75, 1, 2, 4, 8, 16]
    row = Emitter(position=[(10 * i - 30, 0) for i in range(7)], intensity=levels, launch_time=0)
    row.update(color=ORANGE, texture="square")
    shown = pixels(on_paper(row, tone_map="filmic"))[50, 20:81:10, :3]
    assert shown[:2] == pytest.approx(255 * np.outer(levels[:2], ORANGE), abs=1)
    assert (np.diff(shown.sum(axis=1)) > 20).all()


def test_the_tone_map_leaves_a_white_page_white():
    picture = pixels(on_paper(one(color=ORANGE, intensity=2), tone_map="filmic", background="white"))
    assert picture[0, 0].min() == 255 and abs(hue(picture[50, 50]) - hue(ORANGE)) < 12


def test_a_tone_mapped_cutout_laid_on_black_is_the_picture_on_black():
    lamp = one(color=ORANGE, intensity=5, size=70, texture="glow")
    cutout, on_black = (
        pixels(on_paper(lamp.copy(), tone_map="filmic", bloom=1, background=ground))
        for ground in (None, "black")
    )
    assert np.abs(cutout[..., :3] * cutout[..., 3:] / 255 - on_black[..., :3]).max() <= 1.5


def test_keyframed_bloom_is_the_constant_bloom_of_that_moment():
    keyed = Bloom(Keyframes({0: 0, 1: 2}), Keyframes({0: 8, 1: 40}), Keyframes({0: 0, 1: 0.8}))
    effect = on_paper(one(size=20), bloom=keyed)
    expected = red(on_paper(one(size=20), bloom=Bloom(0.5, 16, 0.2)))
    assert np.abs(red(effect, 0.25) - expected).max() <= 1 < expected[50, 63]
    assert red(effect, 0)[50, 63] == 0


@pytest.mark.parametrize(("order", "corner"), [("depth", 255), ("layers", 0)])
def test_depth_write_hides_nothing_through_clear_pixels_unless_drawn_in_layers(order, corner):
    front = one(texture="disc", size=40, color="blue", position=(0, 0, 1), depth_write=True)
    picture = red(on_paper(front, one(size=80, color="red"), order=order))
    assert (picture[50, 50], picture[32, 32]) == (0, corner)


ART = np.random.default_rng(0).integers(1, 256, (4, 4, 3), np.uint8)


@pytest.mark.parametrize("texture", [ART, SpriteSheet([ART, ART], blend=True), [ART, ART]])
def test_nearest_enlarges_each_texel_to_a_block(texture):
    picture = pixels(on_paper(one(texture=texture, size=40, filter="nearest")))
    assert np.array_equal(picture[30:70, 30:70, :3], ART.repeat(10, 0).repeat(10, 1))


@pytest.mark.parametrize("pose", [{"size": 37}, {"rotation": 33}, {"facing": (1, 1, 1)}])
def test_nearest_shows_no_colour_but_the_images(pose):
    picture = pixels(on_paper(one(**{"texture": ART, "size": 50, "filter": "nearest", **pose})))
    assert {*map(tuple, picture[..., :3].reshape(-1, 3))} == {(0, 0, 0), *map(tuple, ART.reshape(-1, 3))}


def with_gaps(cell, margin, spacing, spare=0):
    """Two rows of three cells, of red 10, 20 ... 60, between white gaps."""
    height, width = (2 * margin + n * cell + (n - 1) * spacing + spare for n in (2, 3))
    image = np.full((height, width, 3), 255, np.uint8)
    for number in range(6):
        top, left = (margin + i * (cell + spacing) for i in divmod(number, 3))
        image[top : top + cell, left : left + cell] = (10 * number + 10, 0, 0)
    return image


def played(sheet, frames):
    """The colours that show anywhere on the sprite, at each frame."""
    effect = on_paper(one(texture=sheet, size=40, lifetime=frames))
    return [np.unique(red(effect, frame + 0.5)[30:70, 30:70]).tolist() for frame in range(frames)]


@pytest.mark.parametrize("gaps", [(8, 3, 0, 0), (8, 0, 2, 0), (5, 1, 4, 0), (8, 0, 1, 1), (700, 2, 9, 0)])
def test_margins_and_spacing_are_cut_away(gaps):
    sheet = SpriteSheet(with_gaps(*gaps), 2, 3, margin=gaps[1], spacing=gaps[2])
    assert played(sheet.replace(), 6) == [[10], [20], [30], [40], [50], [60]]


@pytest.mark.parametrize(
    "run", [{"frames": range(2, 5)}, {"frames": (2, 4)}, {"frames": [2, 3, 4]}, {"start": 2, "frames": 3}]
)
def test_a_run_of_cells_plays_and_survives_copying(run, tmp_path):
    sheet = SpriteSheet(with_gaps(4, 1, 1), 2, 3, margin=1, spacing=1, **run)
    assert played(sheet, 3) == [[30], [40], [50]]
    on_paper(one(texture=sheet)).save(tmp_path / "run.json")
    assert nbp.load(tmp_path / "run.json").layers[0].texture == pickle.loads(pickle.dumps(sheet)) == sheet


def test_a_run_of_a_list_ends_at_its_last_image():
    frames = [np.full((2, 2), 10 * i, np.uint8) for i in range(5)]
    assert played(SpriteSheet(frames, start=3).replace(), 2) == [[30], [40]]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"frames": range(4, 7)}, "reach cell 6"),
        ({"start": 6}, "reach cell 6"),
        ({"frames": [0, 2, 4]}, "neighbouring cells"),
        ({"frames": (4, 2)}, "neighbouring cells"),
        ({"frames": range(10**12)}, "1 to 4,096 frames"),
        ({"margin": 4}, "leave no room"),
        ({"image": [ART] * 6, "spacing": 1}, "no gaps"),
    ],
)
def test_a_grid_that_does_not_fit_is_refused(options, message):
    with pytest.raises(ValueError, match=message):
        SpriteSheet(**{"image": with_gaps(4, 0, 0), "rows": 2, "cols": 3, **options})


def test_smoke_has_four_variants_that_are_lit_from_above_and_hold_still():
    places = [(20 * i - 70, 20 * j - 70) for i in range(8) for j in range(8)]
    effect = on_paper(Emitter(position=places, launch_time=0, texture="smoke", size=20), side=160)
    puffs = red(effect).reshape(8, 20, 8, 20).swapaxes(1, 2).reshape(64, 20, 20)
    kinds = {int(np.argmax(np.abs(puffs - puff).max(axis=(1, 2)) <= 2)) for puff in puffs}
    assert len(kinds) == 4
    assert all(puff[6:9, 7:13].mean() > 1.1 * puff[12:15, 7:13].mean() for puff in puffs)
    assert np.array_equal(red(effect, 1.9), red(effect))


def test_the_flame_flickers_in_a_loop():
    effect = on_paper(one(texture="flame", size=90))
    assert np.abs(red(effect, 0.1) - red(effect, 0.9)).max() <= 1
    assert np.abs(red(effect, 0.1) - red(effect, 0.4)).max() > 50


@pytest.mark.parametrize("size", [20, 96])
def test_the_shockwave_is_a_hollow_ring_with_its_front_near_the_rim(size):
    row = red(on_paper(one(texture="shockwave", size=size)))[50, 50:]
    assert row.argmax() + 0.5 == pytest.approx(0.47 * size, abs=1)
    assert not row[: size // 4].any()


def test_soft_is_refused_with_a_blend_that_cannot_fade():
    with pytest.raises(ValueError, match=r"Emitter.soft cannot fade .* 'zero'"):
        one(soft=0.1, blend=Blend("dst_color", "zero"))


def test_smoke_in_a_version_2_file_opens_as_the_puff_that_it_was(tmp_path):
    path = tmp_path / "old.json"
    on_paper(one(name="smoke", texture="smoke", trail=Emitter(count=1, texture=["star", "smoke"]))).save(path)
    assert nbp.load(path)["smoke"].texture == "smoke"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"version": 2}))
    layer = nbp.load(path)["smoke"]
    assert (layer.texture, layer.trail.texture) == ("puff", ("star", "puff"))

"""Sizes, colours, rotation and blending, read from the picture."""

import itertools

import numpy as np
import pytest

import notebook_particles as nbp

from .builders import colors, embedded, flat, image_bytes


def lone(folder, suffix, pixels=None, **keys):
    """One particle, born at 0 and living for 2 s, with one unit to a pixel."""
    texture = {} if pixels is None else {"textureImageData": embedded(image_bytes(pixels))}
    effect = folder.load(suffix, maxParticles=1, **texture, **keys)
    effect.update(width=100, height=100, camera=nbp.Camera.orthographic(100))
    return effect


def rgb(effect, t):
    return np.asarray(effect.render(t))[..., :3].astype(int)


def box(picture):
    """(width, height) of what is lit."""
    lit = picture.max(axis=2) > 127
    return lit.any(axis=0).sum(), lit.any(axis=1).sum()


@pytest.mark.parametrize("life", [0, 0.5, 0.9999])
def test_colour_and_size_go_straight_from_launch_to_death(folder, suffix, life):
    start, end = np.array([1, 0.5, 0, 1]), np.array([0.2, 1, 0.6, 0.5])
    keys = colors("startColor", *start) | colors("finishColor", *end)
    effect = lone(folder, suffix, startParticleSize=60, finishParticleSize=20, **keys)
    *color, alpha = start + (end - start) * life
    picture = rgb(effect, 2 * life)
    assert picture[50, 50] == pytest.approx(255 * alpha * np.array(color), abs=1)
    assert picture[50, :, 1].sum() / picture[50, 50, 1] == pytest.approx(60 - 40 * life, abs=0.2)


@pytest.mark.parametrize(("suffix", "midway"), [(".plist", 0.5), (".pex", 0.8)])
def test_cocos_clamps_the_ends_of_a_colour_and_starling_only_what_it_draws(folder, suffix, midway):
    effect = lone(folder, suffix, startColorAlpha=1.6, finishColorAlpha=0)
    assert [effect.state(t).alpha[0] for t in (0, 1)] == pytest.approx([1, midway])


@pytest.mark.parametrize(("suffix", "midway"), [(".plist", 40), (".pex", 20.05)])
def test_only_cocos_takes_a_last_size_of_minus_one_as_no_change(folder, suffix, midway):
    assert lone(folder, suffix, finishParticleSize=-1).state(1).size[0] == pytest.approx(midway)


@pytest.mark.parametrize(
    ("suffix", "shape", "drawn"),
    [(".plist", (8, 4), (40, 40)), (".pex", (8, 4), (40, 80)), (".pex", (4, 8), (40, 20))],
)
def test_cocos_draws_squares_and_starling_sets_the_width(folder, suffix, shape, drawn):
    assert box(rgb(lone(folder, suffix, flat((255,) * 4, *shape)), 1)) == drawn


RED_TOP = np.concatenate([flat((255, 0, 0, 255), 4, 8), flat((0, 0, 255, 255), 4, 8)])


def red_side(picture):
    sides = {"top": (35, 50), "right": (50, 65), "bottom": (65, 50), "left": (50, 35)}
    return max(sides, key=lambda side: picture[sides[side]][0])


def test_a_sprite_starts_upright_and_turns_clockwise(folder, suffix):
    effect = lone(folder, suffix, RED_TOP, rotationEnd=180)
    assert [red_side(rgb(effect, t)) for t in (0, 1)] == ["top", "right"]


@pytest.mark.parametrize("flip", [1, -1])
def test_rotation_is_dir_points_the_sprites_right_side_along_the_unflipped_launch(folder, flip):
    keys = {"angle": 90, "speed": 0.01, "rotationStart": 30, "rotationEnd": 210, "yCoordFlipped": flip}
    effect = lone(folder, ".plist", RED_TOP, rotationIsDir=True, **keys)
    assert [red_side(rgb(effect, t)) for t in (0, 1)] == ["left", "top"]


def factor(number, source, behind):
    sa = source[3]
    values = {0: 0, 768: source[:3], 770: sa, 772: 1, 774: behind}
    return values[number] if number in values else 1 - values[number - 1]


def test_every_pair_of_blend_factors_gives_the_engines_colour(folder, suffix):
    texel, tint, behind = (
        np.array([200, 150, 100, 153]),
        np.array([0.9, 0.8, 1, 0.5]),
        np.array([0.2, 0.4, 0.6]),
    )
    keys = colors("startColor", *tint) | colors("finishColor", *tint)
    for pair in itertools.product([0, 1, *range(768, 776)], repeat=2):
        effect = lone(
            folder, suffix, flat(texel), blendFuncSource=pair[0], blendFuncDestination=pair[1], **keys
        )
        effect.background = behind
        source = texel / 255 * tint
        source[:3] *= texel[3] / 255 * (tint[3] if suffix == ".pex" or pair == (1, 771) else 1)
        expected = source[:3] * factor(pair[0], source, behind) + behind * factor(pair[1], source, behind)
        picture = rgb(effect, 1)
        assert picture[50, 50] == pytest.approx(255 * expected.clip(0, 1), abs=2), pair
        assert picture[5, 5] == pytest.approx(255 * behind, abs=1), pair


def test_cocos_does_not_premultiply_a_grey_png_with_alpha(folder):
    effect = lone(folder, ".plist", flat((200, 102)), blendFuncSource=770, blendFuncDestination=1)
    assert rgb(effect, 1)[50, 50] == pytest.approx([80] * 3, abs=1)


@pytest.mark.parametrize(
    "keys",
    [
        colors("startColor", 0, 0, 0, 1) | colors("finishColor", 0, 0, 0, 1),
        {"textureImageData": embedded(image_bytes(flat((0, 0, 0, 255))))},
        {"blendFuncSource": 0},
    ],
)
def test_an_effect_that_only_darkens_gets_a_background_that_shows_it(folder, keys):
    picture = rgb(folder.load(".plist", **keys), 1)
    assert picture[0, 0, 0] - picture[240, 320, 0] > 100

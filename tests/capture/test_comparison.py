"""`compare`, `assert_matches` and the pytest flag."""

import math
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import notebook_particles as nbp
from notebook_particles.testing import assert_matches

from .effects import fountain, slider


def by(renderer, pixels):
    return nbp.Frame(pixels, time=0, scale=1, renderer=renderer, scene=slider())


def grey(level, shape=(30, 40)):
    return np.dstack([np.full((*shape, 3), level, np.uint8), np.full(shape, 255, np.uint8)])


@settings(max_examples=20)
@given(st.integers(0, 999), st.integers(1, 400), st.integers(1, 400), st.integers(0, 255), st.booleans())
def test_the_figures_are_those_of_the_textbook(seed, height, width, tolerance, opaque):
    pictures = np.random.default_rng(seed).integers(0, 256, (2, width, height, 4), np.uint8).swapaxes(1, 2)
    pictures[1, : height // 2] = pictures[0, : height // 2]
    pictures[..., 3] |= np.uint8(255 * opaque)
    exact = pictures.astype(float)
    exact[..., :3] = np.floor(exact[..., :3] * exact[..., 3:] / 255 + 0.5)
    gaps = np.abs(exact[0] - exact[1])
    found = nbp.compare(*pictures, tolerance=tolerance)
    assert found.psnr == pytest.approx(20 * math.log10(255 / math.sqrt((gaps**2).mean())))
    assert found.max_difference == gaps.max()
    assert found.differing_pixels == (gaps.max(axis=2) > tolerance).sum()
    assert np.array_equal(found.differences, gaps.max(axis=2))


def test_every_form_of_a_picture_is_the_same_picture(tmp_path):
    frame = slider(3000, 20).render(0.5)
    frame.save(path := tmp_path / "a.png")
    pixels = np.asarray(frame)
    for other in (frame, pixels, pixels[..., :3], pixels / 255, frame.to_pillow(), path, str(path)):
        found = nbp.compare(frame, other)
        assert (found.ok, bool(found), found.psnr, found.max_difference) == (True, True, math.inf, 0)


def test_a_faint_patch_fails_and_shows_in_the_diff():
    patched = grey(0)
    patched[5:7, 10:13, :3] = 13
    patched[20, 20, :3] = 10
    found = nbp.compare(grey(0), patched)
    assert (bool(found), found.differing_pixels, found.max_difference) == (False, 6, 13)
    red, _, blue = np.asarray(found.diff).transpose(2, 0, 1)
    assert np.argwhere(red > 200).tolist() == [[y, x] for y in (5, 6) for x in (10, 11, 12)]
    assert np.argwhere(blue > red).tolist() == [[20, 20]]
    assert not nbp.compare(grey(0), patched, allow_pixels=5).ok
    assert nbp.compare(grey(0), patched, allow_pixels=6).ok


def test_a_shift_of_one_pixel_and_a_lost_alpha_channel_fail():
    pixels = np.asarray(fountain(background=None).render(1))
    assert not nbp.compare(pixels, np.roll(pixels, 1, axis=1)).ok
    assert not nbp.compare(pixels, pixels[..., :3]).ok


def test_colour_under_clear_pixels_does_not_count():
    assert nbp.compare(np.zeros((2, 2, 4), np.uint8), np.full((2, 2, 4), (255, 9, 9, 0), np.uint8)).ok


def test_one_renderer_is_held_to_a_tolerance_of_one(tmp_path):
    by("Mesa", grey(100)).save(reference := tmp_path / "a.png")
    assert nbp.compare(by("Mesa", grey(101)), reference).ok
    assert not nbp.compare(by("Mesa", grey(102)), reference).ok
    assert nbp.compare(by("Chromium", grey(110)), reference).ok
    assert not nbp.compare(by("Chromium", grey(111)), reference).ok


def test_different_sizes_are_an_error_that_gives_both():
    with pytest.raises(ValueError, match="40 x 30 and 8 x 6"):
        nbp.compare(grey(0), grey(0, (6, 8)))


def test_a_renderers_name_stays_text_in_the_display():
    assert "<script>" not in nbp.compare(by("<script>", grey(0)), grey(0))._repr_html_()


def test_a_mismatch_names_both_renderers_and_leaves_pictures_until_it_passes(tmp_path):
    by("Mesa", grey(0)).save(reference := tmp_path / "a.png")
    before = reference.read_bytes()
    with pytest.raises(AssertionError, match=r"(?s)1,200 of 1,200 pixels.*by Mesa.*by Metal"):
        assert_matches(by("Metal", grey(50)), reference)
    assert np.array_equal(Image.open(tmp_path / "a.actual.png"), grey(50))
    assert Image.open(tmp_path / "a.diff.png").size == (40, 30)
    with pytest.raises(AssertionError, match="8 x 6, and the reference 40 x 30"):
        assert_matches(by("Metal", grey(0, (6, 8))), reference)
    assert_matches(by("Metal", grey(5)), reference)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [before]


def test_only_the_flag_writes_a_reference(tmp_path):
    (tmp_path / "test_it.py").write_text(
        "import notebook_particles as nbp\n"
        "def test_it():\n"
        "    nbp.testing.assert_matches(nbp.Effect(width=8, height=6, background='red').render(), 'frames/it.png')\n"
    )

    def run(*flags):
        command = [sys.executable, "-m", "pytest", "-p", "no:hypothesispytest", *flags]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    missing = run()
    assert missing.returncode == 1
    assert "no reference frame frames/it.png. To write it, run pytest --update-frames" in missing.stdout
    assert not (tmp_path / "frames").exists()
    assert run("--update-frames").returncode == 0
    assert Image.open(tmp_path / "frames/it.png").getpixel((0, 0)) == (255, 0, 0, 255)


@pytest.mark.parametrize("suffix", [".gif", ".apng", ".webp"])
def test_an_animation_is_not_judged_by_its_first_frame(tmp_path, suffix):
    black, white = (Image.new("RGB", (4, 4), color) for color in ("black", "white"))
    black.save(path := tmp_path / f"blink{suffix}", save_all=True, append_images=[white], lossless=True)
    with pytest.raises(ValueError, match=r"blink.*is an animation"):
        nbp.compare(path, black)
    with Image.open(path) as opened:
        opened.seek(1)
        assert nbp.compare(opened, white).ok

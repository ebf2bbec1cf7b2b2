"""Animations, videos, sequences and sheets, each read back by a decoder that did not write it."""

import itertools
import sys
import tracemalloc

import av
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageSequence
from scipy.ndimage import uniform_filter

import notebook_particles as nbp
from notebook_particles.capture import animation, baking
from notebook_particles.headless import render

from .effects import centre_x, slider

SUFFIXES = [".gif", ".apng", ".webp", ".mp4", ".webm"]


def decoded(path):
    """The frames, and the total seconds. FFmpeg reads all but WebP, which Chromium reads in another test."""
    if path.suffix == ".webp":
        with Image.open(path) as image:
            read = [
                (np.asarray(f.convert("RGBA")), f.info["duration"]) for f in ImageSequence.Iterator(image)
            ]
        return [pixels for pixels, _ in read], sum(delay for _, delay in read) / 1000
    with av.open(path) as container:
        packets = [packet for packet in container.demux() if packet.size]
        seconds = max((p.pts + p.duration) * p.time_base for p in packets)
        # FFmpeg's own VP9 decoder ignores alpha.
        is_vp9 = path.suffix == ".webm"
        decoder = av.CodecContext.create("libvpx-vp9", "r") if is_vp9 else container.streams[0].codec_context
        frames = [frame for packet in [*packets, None] for frame in decoder.decode(packet)]
        options = {"src_colorspace": "ITU709"} if path.suffix in (".mp4", ".webm") else {}
        return [frame.to_ndarray(format="rgba", **options).astype(int) for frame in frames], float(seconds)


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_an_animation_is_one_loop_of_the_right_frames(suffix, tmp_path):
    slider(background="navy").save(path := tmp_path / f"a{suffix}")
    frames, seconds = decoded(path)
    assert seconds == pytest.approx(1, abs=0.002)
    assert [centre_x(frame) for frame in frames] == pytest.approx(8 + 40 * np.arange(30) / 30, abs=0.7)
    slack = 6 if suffix in (".mp4", ".webm") else 0
    assert frames[15][24, 28] == pytest.approx([255, 128, 0, 255], abs=slack)
    assert frames[15][4, 4] == pytest.approx([0, 0, 128, 255], abs=slack)


@pytest.mark.parametrize("suffix", [".gif", ".apng", ".webp", ".webm"])
def test_transparent_frames_do_not_pile_up(suffix, tmp_path):
    slider(background=None).save(path := tmp_path / f"a{suffix}", fps=5)
    assert [(frame[..., 3] > 128).sum() for frame in decoded(path)[0]] == [64] * 5


def test_mp4_shows_a_transparent_effect_over_black(tmp_path):
    slider(background=None, color=(1, 1, 1, 0.25)).save(path := tmp_path / "a.mp4", fps=2)
    assert decoded(path)[0][1][24, 28] == pytest.approx([64, 64, 64, 255], abs=4)


@pytest.mark.parametrize(("suffix", "size"), [(".mp4", (34, 66)), (".webm", (33, 65)), (".gif", (33, 65))])
def test_odd_sizes_work(suffix, size, tmp_path):
    slider(65, 33).save(path := tmp_path / f"a{suffix}", fps=2)
    assert [frame.shape[:2] for frame in decoded(path)[0]] == [size] * 2


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_one_frame_of_one_pixel_works(suffix, tmp_path):
    nbp.Effect(width=1, height=1, background="white").save(path := tmp_path / f"a{suffix}", duration=0.01)
    with av.open(path) as container:
        assert [f.to_ndarray(format="rgb24").min() > 250 for f in container.decode()] == [True]


@settings(max_examples=100)
@given(st.floats(0.02, 30), st.floats(0.1, 50))
def test_delays_in_hundredths_add_up_and_are_never_too_short(duration, fps):
    timing = animation.timing(slider(), 0, duration, fps, most_fps=50)
    delays = list(timing.delays(100))
    assert sum(delays) == pytest.approx(100 * duration, abs=0.501)
    assert min(delays) >= 2
    assert np.diff([*timing.times, duration]) == pytest.approx(duration / len(delays))


def test_a_gif_too_fast_for_browsers_keeps_its_length(tmp_path):
    with pytest.warns(UserWarning, match="past 50 frames a second") as caught:
        slider().save(path := tmp_path / "a.gif", fps=60)
    frames, seconds = decoded(path)
    assert (len(frames), seconds, caught[0].filename) == (50, 1, __file__)


def test_a_seam_is_announced(tmp_path):
    effect = slider(lifetime=2.0)
    effect.add(nbp.Emitter(count=1, lifetime=2**0.5))
    with pytest.warns(UserWarning, match="has a seam"):
        effect.save(tmp_path / "a.gif", fps=1)


def beside_a_loop(**one_shot):
    effect = slider()
    effect.add(nbp.Emitter(count=1, lifetime=1.5, loop=False, **one_shot))
    return effect


def test_a_one_shot_does_not_hide_the_seam_between_two_loops(tmp_path):
    effect = beside_a_loop(launch_time=0.25)
    effect.add(nbp.Emitter(count=1, lifetime=2**0.5))
    assert effect.playback == "endless"
    with pytest.warns(UserWarning, match="has a seam: the periods"):
        effect.save(tmp_path / "a.gif", fps=1)


@pytest.mark.parametrize(
    ("launch", "t", "seam"), [(0, 0, True), (-0.5, 0, True), (0.5, 1, True), (0.5, -1, True), (0.5, 0, False)]
)
def test_a_one_shot_beside_a_loop_is_announced_just_if_the_ends_differ(launch, t, seam, tmp_path, recwarn):
    effect = beside_a_loop(launch_time=launch, position=(0, 15))
    assert nbp.compare(effect.render(t), effect.render(t + effect.duration)).ok != seam
    effect.save(tmp_path / "a.gif", fps=1, t=t)
    effect.sprite_sheet(1, 2, t=t)
    assert ["seam: layers[1] plays once" in str(warning.message) for warning in recwarn] == [True] * 2 * seam


def test_glows_do_not_band_in_a_gif(tmp_path):
    colors = ["red", "lime", "blue", "white"]
    places = [(-30, -20), (30, -20), (-30, 20), (30, 20)]
    effect = slider(160, 120, count=4, color=colors, position=places, size=170, texture="glow", blend="add")
    effect.save(path := tmp_path / "a.gif", fps=1)
    frame = effect.render(0)

    def as_seen(pixels):
        """The worst errors that remain once the eye has averaged a few pixels."""
        errors = np.asarray(pixels, float)[..., :3] - np.asarray(frame)[..., :3]
        return np.percentile(np.abs(uniform_filter(errors, (4, 4, 0))), 99)

    undithered = frame.to_pillow().convert("RGB").quantize(256).convert("RGB")
    assert as_seen(decoded(path)[0][0]) < as_seen(undithered) / 2


def test_a_long_gif_follows_its_colours(tmp_path):
    effect = slider(
        1024, 1024, size=2000, velocity=(0, 0), position=(0, 0), color=nbp.OverLife(["red", "blue"])
    )
    effect.save(path := tmp_path / "a.gif", fps=13)
    expected = [[255 * (1 - i / 13), 0, 255 * i / 13, 255] for i in range(13)]
    assert np.array([frame[9, 9] for frame in decoded(path)[0]]) == pytest.approx(np.array(expected), abs=2)


def test_a_sequence_is_numbered_from_zero_in_a_new_folder(tmp_path):
    slider().save(tmp_path / "100% done/%04d.PNG", t=0.25, duration=0.75, fps=4, scale=2)
    paths = sorted((tmp_path / "100% done").iterdir())
    assert [path.name for path in paths] == ["0000.PNG", "0001.PNG", "0002.PNG"]
    assert [centre_x(Image.open(path)) for path in paths] == [36, 56, 76]


@pytest.mark.parametrize("name", ["a.mp4", "a.apng", "%d.png"])
def test_ten_times_the_frames_take_no_more_memory(name, tmp_path):
    def peak(count):
        tracemalloc.start()
        slider(320, 240).save(tmp_path / name, fps=count, progress=False)
        try:
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(1)
    # Whether the frame drawn ahead is ever alive beside the two before it is a race.
    assert peak(60) < peak(6) + 1.5 * 320 * 240 * 4


def test_a_sheet_holds_one_loop_row_by_row():
    sheet = slider(lifetime=1.2).sprite_sheet(2, 3)
    assert (sheet.rows, sheet.cols, sheet.cycle) == (2, 3, 1.2)
    cells = [cell for row in np.vsplit(sheet.image.pixels, 2) for cell in np.hsplit(row, 3)]
    assert [centre_x(cell) for cell in cells] == [8, 16, 24, 32, 40, 48]


def test_a_sheet_shrinks_to_fit_unless_told_its_scale():
    assert slider(640, 480).sprite_sheet(1, 8).image.pixels.shape == (192, 2048, 4)
    with pytest.raises(ValueError, match="5120 x 480; the limit is 2048"):
        slider(640, 480).sprite_sheet(1, 8, scale=1)


def test_a_sheet_of_too_many_frames_is_refused_before_rendering(monkeypatch):
    monkeypatch.delattr(animation, "recording")
    with pytest.raises(ValueError, match="1 to 4,096 frames, got 40,000"):
        slider().sprite_sheet(200, 200)


def test_a_built_in_sprite_is_white_on_a_clear_ground():
    disc = baking.built_in_sprite("disc")
    assert (disc[32, 32].tolist(), disc[0, 0, 3]) == ([255] * 4, 0)
    assert disc[..., 3].mean() / 255 == pytest.approx(np.pi / 4, abs=0.04)


@pytest.fixture
def failing(monkeypatch):
    """Makes rendering raise after some frames."""

    def after(count, error):
        real, calls = render._render, itertools.count()

        def failing(*args):
            if next(calls) >= count:
                raise error
            return real(*args)

        monkeypatch.setattr(render, "_render", failing)

    return after


@pytest.mark.parametrize("name", [*(f"0{suffix}" for suffix in SUFFIXES), "%d.png", "new/deep/%d.png"])
def test_an_interrupted_save_leaves_things_as_they_were(name, tmp_path, failing):
    earlier = tmp_path / f"0.{name.rpartition('.')[2]}"
    earlier.write_bytes(b"earlier")
    failing(20, KeyboardInterrupt)
    with pytest.raises(KeyboardInterrupt):
        slider().save(tmp_path / name)
    assert (list(tmp_path.iterdir()), earlier.read_bytes()) == ([earlier], b"earlier")


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("a.avi", {}, "must be one of .png, .gif"),
        ("a.gif", {"fsp": 1}, "got fsp. Did you mean 'fps'"),
        ("a.png", {"duration": 1}, "For an animation"),
        ("a.json", {"t": 1}, "takes no options"),
        ("a.gif", {"fps": 0}, "fps must be at least"),
        ("a.gif", {"duration": -1}, "duration must be at least"),
        ("a.gif", {"scale": 1000}, "the limit is 8192"),
        ("a.mp4", {"duration": 1e9}, "the limit is 1,000,000"),
        (
            "a.webp",
            {"duration": 60, "scale": 10},
            "1,800 frames of 640 x 480 take 2,109 MiB, and the limit is 1,280",
        ),
        ("folder.gif", {}, "it is a folder"),
    ],
)
def test_a_bad_request_is_refused_before_rendering(name, options, message, tmp_path, failing):
    (tmp_path / "folder.gif").mkdir()
    failing(0, AssertionError)
    with pytest.raises((ValueError, TypeError, OSError), match=message):
        slider().save(tmp_path / name, **options)
    assert [path.name for path in tmp_path.iterdir()] == ["folder.gif"]


def test_an_effect_without_motion_needs_a_duration(tmp_path):
    with pytest.raises(ValueError, match="Give a duration"):
        nbp.Effect().save(tmp_path / "a.gif")


def test_video_without_its_extra_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "av", None)
    monkeypatch.delitem(sys.modules, "notebook_particles.capture.encoders.video", raising=False)
    with pytest.raises(ImportError, match=r"pip install 'notebook-particles\[video\]'"):
        slider().save(tmp_path / "a.mp4")


def test_saving_again_keeps_a_link_and_the_permissions(tmp_path):
    target, link = tmp_path / "target.json", tmp_path / "link.json"
    target.touch(0o600)
    link.symlink_to(target)
    slider().save(link)
    assert (link.is_symlink(), target.stat().st_mode & 0o777, nbp.load(target).width) == (True, 0o600, 64)


def test_a_progress_bar_counts_the_frames(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(animation, "_PATIENCE", 0)
    slider().save(tmp_path / "a.gif", progress=False)
    assert not capsys.readouterr().err
    slider().save(tmp_path / "a.gif")
    assert "30/30" in capsys.readouterr().err


def test_a_percent_sign_before_a_word_does_not_make_a_sequence(tmp_path):
    slider().save(tmp_path / "50%done.png")
    assert [path.name for path in tmp_path.iterdir()] == ["50%done.png"]

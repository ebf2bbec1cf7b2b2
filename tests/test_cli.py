"""The command line."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import notebook_particles as nbp
from notebook_particles.cli import main
from tests.browser.chromium import wait_until
from tests.capture.effects import centre_x, slider

COMMAND = Path(sys.executable).with_name("notebook-particles")


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    slider().save("slider.json")
    return lambda line: (main(line.split()), *capsys.readouterr())


def test_render_takes_a_preset(run):
    assert run("render fountain -o a.png --time 1 --scale 0.5") == (0, "", "")
    assert np.array_equal(Image.open("a.png"), nbp.presets.fountain().render(1, scale=0.5))


def test_render_makes_an_animation(run):
    assert run("render slider.json -o a.gif --time 0.5 --duration 0.4 --fps 10")[0] == 0
    with Image.open("a.gif") as image:
        assert (image.n_frames, image.info["duration"], centre_x(image.convert("RGBA"))) == (4, 100, 28)


def test_a_frame_is_rendered_again_at_its_own_time_and_scale(run):
    slider().render(0.75, scale=2).save("reference.png")
    run("render reference.png -o again.png")
    assert run("compare reference.png again.png") == (0, "Identical.\n", "")
    assert json.loads(run("compare reference.png again.png --json")[1])["psnr"] is None


def test_render_converts_to_a_game_and_back_with_another_texture(run):
    nbp.Effect(nbp.Emitter(count=50, velocity=nbp.Cone(0.5, 20, flat=True))).save("simple.json")
    Image.new("RGB", (2, 2), "lime").save("lime.png")
    assert run("render simple.json -o game.pex") == (0, "", "")
    assert run("render game.pex -o back.json --texture lime.png") == (0, "", "")
    assert nbp.load("back.json").layers[0].texture.pixels[0, 0].tolist() == [0, 255, 0, 255]


def test_the_heat_map_never_replaces_a_picture_that_is_compared(run):
    slider().save("a.png")
    before = Path("a.png").read_bytes()
    status, _, error = run("compare a.png a.png --diff ./a.png")
    assert (status, Path("a.png").read_bytes()) == (2, before) and "would overwrite" in error


@pytest.mark.parametrize("name", ["a.png", "a.mp4"])
def test_running_out_of_room_names_the_file_and_leaves_nothing(name, tmp_path):
    line = f"trap '' XFSZ; ulimit -f 1; exec {COMMAND} render fountain -o {name} --scale 0.25"
    done = subprocess.run(["sh", "-c", line], cwd=tmp_path, capture_output=True, text=True)
    assert f"{name}: File too large." in done.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["%4d.png", "{:04d}.png"])
def test_a_sequence_numbered_another_way_is_not_taken_for_a_still(name, run):
    status, _, error = run(f"render slider.json -o {name}")
    assert status == 2 and "write %04d" in error


def test_compare_reports_a_difference(run):
    slider().save("a.png", t=0)
    slider().save("b.png", t=0.5)
    status, out, _ = run("compare a.png b.png --json --diff d.png")
    figures = json.loads(out)
    assert (status, figures["ok"], figures["max_difference"], figures["differing_pixels"]) == (
        1,
        False,
        255,
        128,
    )
    assert np.asarray(Image.open("d.png")).any(axis=2).sum() == 128
    assert run("compare a.png b.png --allow-pixels 128")[0] == 0


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "required: COMMAND"),
        ("render fountain", "required: -o"),
        ("render fountian -o a.png", "Did you mean 'fountain'"),
        ("render gone.json -o a.png", "gone.json: No such file"),
        ("render slider.json -o a.avi", "must be one of"),
        ("render slider.json -o a.png --time nan", "must be finite"),
        ("render slider.json -o a.gif --fps many", "invalid float value"),
        ("render slider.json -o a.png --texture t.png", "got texture"),
        ("render slider.json -o slider.json/a.png", "Cannot write"),
        ("compare slider.json slider.json", "cannot read the image 'slider.json'"),
    ],
)
def test_an_error_is_one_line_and_status_2(line, cause, run):
    status, out, err = run(line)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_doctor_names_the_renderer(run):
    status, out, _ = run("doctor")
    assert status == 0
    assert slider().render().renderer in out


def test_doctor_says_what_to_install_where_there_is_no_gl():
    no_drivers = {**os.environ, "__EGL_VENDOR_LIBRARY_FILENAMES": os.devnull}
    done = subprocess.run(
        [sys.executable, "-m", "notebook_particles", "doctor"], env=no_drivers, capture_output=True, text=True
    )
    assert done.returncode == 1
    assert "apt-get install libegl1" in done.stdout


def test_the_installed_command_cleans_up_when_it_is_stopped(tmp_path):
    line = [COMMAND, "render", "fountain", "-o", tmp_path / "a.apng", "--duration", "3000"]
    with subprocess.Popen(line, stderr=subprocess.DEVNULL) as process:
        try:
            wait_until(lambda: any(path.stat().st_size for path in tmp_path.iterdir()))
        finally:
            process.send_signal(signal.SIGTERM)
    assert (process.returncode, list(tmp_path.iterdir())) == (130, [])

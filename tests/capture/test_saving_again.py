"""Saving over earlier files: what goes, what stays, and what happens if one is open."""

import errno
import os
import shutil
from pathlib import Path

import pytest
from PIL import Image, PngImagePlugin

from notebook_particles.capture import atomic_write
from notebook_particles.headless import render

from .effects import slider


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["%04d.png", "%d.png", "take [1] %02d.PNG"])
def test_a_shorter_sequence_replaces_a_longer_one_whole(name, tmp_path):
    slider().save(tmp_path / name, fps=20)
    slider(color="blue").save(tmp_path / name, fps=10)
    assert set(contents(tmp_path)) == {name % number for number in range(10)}


def test_only_unchanged_frames_of_that_sequence_are_deleted(tmp_path):
    slider().save(tmp_path / "%d.png", fps=12)  # Its 10.png and 11.png fit the other pattern too.
    with pytest.warns(UserWarning, match=r"also holds 10\.png and 1 more"):
        slider().save(tmp_path / "%02d.png", fps=9)
    shutil.copy(tmp_path / "08.png", tmp_path / "20.png")
    slider().save(tmp_path / "07.png")
    (tmp_path / "06.png").write_bytes(b"notes")
    (tmp_path / "21.png").symlink_to(tmp_path / "nothing")
    with Image.open(tmp_path / "05.png") as painted:
        labels = PngImagePlugin.PngInfo()
        for key, text in painted.text.items():
            labels.add_text(key, text)
        painted.putpixel((0, 0), (1, 2, 3, 255))
        painted.save(tmp_path / "05.png", pnginfo=labels)
    before = set(tmp_path.iterdir())
    with pytest.warns(UserWarning, match=r"ends at 02\.png.*also holds 05\.png and 6 more"):
        slider().save(tmp_path / "%02d.png", fps=3)
    assert {path.name for path in before ^ set(tmp_path.iterdir())} == {"03.png", "04.png", "08.png"}


@pytest.fixture
def held(monkeypatch):
    """Paths that a program has open. As on Windows, they can be neither renamed nor replaced."""
    paths = set()

    def guarded(real):
        def move(source, target):
            if {os.fspath(source), os.fspath(target)} & set(map(os.fspath, paths)):
                error = PermissionError(errno.EACCES, "Access is denied", os.fspath(source))
                error.winerror = 5
                raise error
            return real(source, target)

        return move

    for name in ("rename", "replace"):
        monkeypatch.setattr(Path, name, guarded(getattr(Path, name)))
    return paths


OPEN = [("a.gif", "a.gif"), ("a.mp4", "a.mp4"), *(("%d.png", f"{number}.png") for number in (0, 2, 3, 5))]


@pytest.mark.parametrize(("name", "open_file"), [*OPEN, ("a.png", "a.png"), ("a.html", "a.html")])
def test_an_open_file_is_named_before_any_rendering(name, open_file, tmp_path, held, monkeypatch):
    slider().save(tmp_path / "%d.png", fps=6)
    (tmp_path / open_file).touch()
    before = contents(tmp_path)
    held.add(tmp_path / open_file)
    monkeypatch.setattr(render, "_render", None)
    with pytest.raises(PermissionError, match=rf"Cannot write \S+/{open_file}: .*close it"):
        slider().save(tmp_path / name, **{"fps": 4} if (name, open_file) in OPEN else {})
    assert contents(tmp_path) == before


@pytest.mark.parametrize(("name", "open_file"), OPEN)
def test_a_file_opened_at_the_last_moment_leaves_all_as_it_was(name, open_file, tmp_path, held, monkeypatch):
    slider().save(tmp_path / name, fps=6)
    before, commit = contents(tmp_path), atomic_write._commit
    monkeypatch.setattr(
        atomic_write, "_commit", lambda *args: (held.add(tmp_path / open_file), commit(*args))
    )
    with pytest.raises(PermissionError, match=rf"Cannot write \S+/{open_file}: .*close it"):
        slider(color="blue").save(tmp_path / name, fps=4)
    assert contents(tmp_path) == before

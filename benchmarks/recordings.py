"""Recordings beside K3D's time series, fastplotlib and Matplotlib, and the memory that a large one takes.

By default 100,000 particles get 20 frames, and the mapped file is 60 MB. The targets are for 300 frames and 2 GB:
``python -m benchmarks.recordings --full``.
"""

import importlib
import itertools
import multiprocessing
import re
import sys
import tempfile
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright

import notebook_particles as nbp
from tests.browser.chromium import launch, new_page
from tests.browser.stage import Stage

from .browser import MANUAL_FRAMES
from .peers.notebook import Trial, jupyterlab
from .recorded import FPS, disc, ours
from .timing import race, table

FULL = "--full" in sys.argv
FRAMES = {1_000: 300, 100_000: 300 if FULL else 20}  # By the number of particles.
MAPPED_FRAMES = 1700 if FULL else 50
OFFSCREEN = ("fastplotlib_scatter", "matplotlib_animation")


def own_memory(pid="self"):
    """Megabytes that a process holds, without the pages of mapped files."""
    status = Path(f"/proc/{pid}/status").read_text()
    return sum(map(int, re.findall(r"Rss(?:Anon|Shmem):\s*(\d+)", status))) / 1000


def peak(measure, job):
    """The most that `measure` gives while `job` runs."""
    seen, done = [measure()], threading.Event()

    def watch():
        while not done.wait(0.05):
            seen.append(measure())

    threading.Thread(target=watch, daemon=True).start()
    try:
        job()
    finally:
        done.set()
    return max(seen)


def in_new_process(function, *arguments):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def timed(entrant, verb, path, *arguments):
    """Milliseconds for a first call, without the imports or reading the file."""
    job, positions = (
        getattr(importlib.import_module(f"{__package__}.recorded.{entrant}"), verb),
        np.load(path),
    )
    start = time.perf_counter()
    job(positions, *arguments)
    return 1000 * (time.perf_counter() - start)


def stored(folder, frames, count):
    path = folder / f"{frames}-{count}.npy"
    if not path.exists():
        disc(frames, count, np.lib.format.open_memmap(path, "w+", np.float32, (frames, count, 3))).flush()
    return str(path)


class Playing(Trial):
    """A trial whose cell shows the recording in a file."""

    def __init__(self, lab, name, verb, path):
        super().__init__(lab, name, verb, repr(path))
        self.evaluate = self._notebook.evaluate

    def __exit__(self, failure, *_):
        if failure:
            print(f"{self._name} failed:", self._notebook.outputs(1), file=sys.stderr)
        super().__exit__(None)


def first_in_lab(lab, name, path):
    with Playing(lab, name, "show", path) as trial:
        trial.evaluate(after=f"entrant.load({path!r})")
        return float(trial.run_cell())


def first_pictures(lab, folder):
    for count in FRAMES:
        path = stored(folder, FRAMES[count], count)
        own, k3d = (first_in_lab(lab, name, path) for name in ("ours_recorded", "k3d_recorded"))
        peers = [k3d, *(in_new_process(timed, name, "first_picture", path) for name in OFFSCREEN)]
        yield count, FRAMES[count], own, *peers, min(peers) / own
    # The least that is not copied, so that only the number of frames differs.
    yield count, 7, first_in_lab(lab, "ours_recorded", stored(folder, 7, count)), "", "", "", ""


def videos(folder):
    for count in FRAMES:
        path, video = stored(folder, FRAMES[count], count), folder / "a.mp4"
        own, *peers = (in_new_process(timed, name, "save", path, video) for name in ("ours", *OFFSCREEN))
        yield count, FRAMES[count], own, *peers, min(peers) / own


def frame_in_browser(chromium, effect):
    stage = Stage(new_page(chromium))
    with stage.page.context:
        stage.show(effect)
        stage.sync()
        stage.page.evaluate(MANUAL_FRAMES)
        taken = stage.page.evaluate("() => Array.from({ length: 14 }, nextPicture)")
        stage.clear()
    return float(np.median(taken[2:]))


def frame_by_frame(effect):
    """A job that draws the next recorded frame each time."""
    frames = itertools.count()
    return lambda: effect.render(next(frames) / FPS)


def playing(chromium):
    for count in FRAMES:
        positions = disc(4, count)
        played = ours.effect(positions, loop=True)
        still = played.replace(layers=[nbp.Emitter(position=positions[0], launch_time=0, **ours.LOOKS)])
        own, cloud = race(*map(frame_by_frame, (played, still)), seconds=0.5)
        yield "Headless", count, own, cloud, own / cloud
        own, cloud = (frame_in_browser(chromium, each) for each in (played, still))
        yield "Browser", count, own, cloud, own / cloud


def export_memory(path, video):
    return peak(own_memory, lambda: ours.save(np.load(path, mmap_mode="r"), video))


def memory(lab, folder):
    path = stored(folder, MAPPED_FRAMES, max(FRAMES))
    size = Path(path).stat().st_size / 1e6
    yield "Exporting, in Python", size, in_new_process(export_memory, path, folder / "a.mp4"), 300
    with Playing(lab, "ours_recorded", "show_mapped", path) as trial:
        kernel, session = trial.evaluate("__import__('os').getpid()"), lab.browser.new_browser_cdp_session()
        trial.run_cell()
        pages = [
            p["id"]
            for p in session.send("SystemInfo.getProcessInfo")["processInfo"]
            if p["type"] == "renderer"
        ]
        for title, pid, target in (
            ("the kernel", kernel, 300),
            ("the page", max(pages, key=own_memory), 500),
        ):
            most = peak(lambda pid=pid: own_memory(pid), lambda: time.sleep(MAPPED_FRAMES / FPS + 1))
            yield f"Playing, in {title}", size, most, target


def main():
    peers = ["fastplotlib", "Matplotlib", "Best / ours"]
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        with jupyterlab(playwright) as lab:
            head = ["Particles", "Frames", "Ours", "K3D", *peers]
            table(
                "First picture, ms (target: 1 at 1,000 and 5 at 100,000)", head, first_pictures(lab, folder)
            )
            table("A memory-mapped recording", ["Job", "File, MB", "Peak, MB", "Target"], memory(lab, folder))
        table("Saving an MP4, ms (target 2)", ["Particles", "Frames", "Ours", *peers], videos(folder))
        with launch(playwright) as chromium:
            head = ["Player", "Particles", "Recording", "Still cloud", "Ratio"]
            table("A playing frame, ms (target 1.25)", head, playing(chromium))


if __name__ == "__main__":
    main()

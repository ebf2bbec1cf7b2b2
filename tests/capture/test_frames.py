"""Frames, and sharing them out to other processes."""

import copy
import itertools
import multiprocessing
import pickle
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import av
import numpy as np
import pytest
from distributed import Client
from PIL import Image

import notebook_particles as nbp

from .effects import assorted, centre_x, classroom, same_pixels, slider

TIMES = np.arange(20) / 10


def test_a_saved_frame_says_how_it_was_made(tmp_path):
    frame = slider(background=None).render(0.25, scale=2)
    frame.save(tmp_path / "a.png")
    with Image.open(tmp_path / "a.png") as image:
        assert np.array_equal(image, frame)
        assert image.text == {
            "Software": f"notebook-particles {nbp.__version__}",
            "Time": "0.25",
            "Scale": "2.0",
            "Renderer": frame.renderer,
            "Precision": "32",
        }
    assert (frame.width, frame.height) == frame.to_pillow().size == (128, 96)


def test_a_frame_of_a_large_effect_opens_in_other_programs(tmp_path):
    effect = slider(count=200_000, position=np.random.default_rng(0).uniform(-20, 20, (200_000, 3)), size=0.2)
    frame = effect.render(0)
    frame.save(path := tmp_path / "large.png")
    assert path.stat().st_size > 3e6
    with Image.open(path) as image, av.open(path) as container:
        assert np.array_equal(image, frame)
        assert np.array_equal(next(container.decode()).to_ndarray(format="rgba"), frame)
    assert np.array_equal(nbp.load(path).layers[0].position, effect.layers[0].position)


def test_frames_keep_the_effect_as_it_was(tmp_path):
    effect = slider()
    frame, later = effect.render(0.5), effect.frames([0.5, None])
    effect.layers[0].update(velocity=(0, 0), lifetime=9)
    effect.camera.height = 10
    assert [np.array_equal(f, slider().render(t)) for f, t in zip(later, [0.5, None], strict=True)] == [
        True
    ] * 2
    frame.save(tmp_path / "a.png")
    for kept in (frame.effect, nbp.load(tmp_path / "a.png"), pickle.loads(pickle.dumps(frame)).effect):
        assert centre_x(kept.render(0.5)) == 28


def test_a_frame_shares_the_effects_arrays_and_guards_its_pixels():
    effect = slider(size=np.array([8.0]))
    first, second = effect.render(0), effect.render(0)
    assert first._snapshot.arguments["layers"][0].arguments["size"] is effect.layers[0].size
    with pytest.raises(ValueError, match="read-only"):
        np.asarray(first)[0, 0] = 1
    np.array(first)[:] = 1
    assert np.array_equal(first, second)


def test_a_png_from_elsewhere_is_not_an_effect(tmp_path):
    Image.new("RGB", (2, 2)).save(tmp_path / "photo.png")
    (tmp_path / "text.png").write_text("Hello, this is text.")
    with pytest.raises(ValueError, match=r"photo\.png: This PNG holds no effect"):
        nbp.load(tmp_path / "photo.png")
    with pytest.raises(ValueError, match=r"text\.png: This is not a PNG"):
        nbp.load(tmp_path / "text.png")


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda effect: pickle.loads(pickle.dumps(effect))])
@pytest.mark.parametrize("make", [assorted, classroom])
def test_effects_copy_and_pickle_with_their_lambdas(clone, make):
    assert same_pixels(clone(make()), make())


def assert_same_as_serial(executor):
    effect = assorted()
    serial = list(effect.frames(TIMES))
    shared = list(effect.frames(TIMES, executor=executor))
    assert [frame.time for frame in shared] == list(TIMES)
    assert np.array_equal(shared, serial)


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_pool_forked_after_rendering_gives_the_same_bytes(tmp_path):
    slider().save(tmp_path / "serial.gif")
    with ProcessPoolExecutor(2, multiprocessing.get_context("fork")) as pool:
        assert_same_as_serial(pool)
        slider().save(tmp_path / "shared.gif", executor=pool)
        assert pool.submit(slider().state, 0.5).result().position[0] == pytest.approx([-4, 0, 0])
    assert (tmp_path / "shared.gif").read_bytes() == (tmp_path / "serial.gif").read_bytes()


def test_a_dask_cluster_gives_the_same_bytes():
    options = {"n_workers": 1, "threads_per_worker": 2, "host": "127.0.0.1", "dashboard_address": None}
    with Client(**options, scheduler_kwargs={"dashboard_address": "127.0.0.1:0"}) as client:
        assert_same_as_serial(client.get_executor())


class Counting(ThreadPoolExecutor):
    jobs = 0

    def submit(self, *args):
        self.jobs += 1
        return super().submit(*args)


def test_an_effect_is_sent_once_for_a_batch_and_only_so_far_ahead():
    with Counting(2) as executor:
        assert len(list(slider().frames(np.arange(40) / 40, executor=executor))) == 40
        assert executor.jobs <= 5
        endless = slider(1920, 1080).frames(itertools.count(), executor=executor)
        assert next(endless).time == 0
        endless.close()
        assert executor.jobs <= 5 + 20


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"times": 3}, "For one frame, use render"),
        ({"times": [0], "executor": 4}, "takes a running Executor"),
    ],
)
def test_frames_checks_its_arguments_at_once(arguments, message):
    with pytest.raises(TypeError, match=message):
        slider().frames(**arguments)


def test_importing_the_package_loads_nothing_heavy():
    heavy = {"av", "tqdm", "moderngl", "IPython", "pytest", "multiprocessing", "anywidget"}
    code = (
        f"import sys, notebook_particles as nbp; nbp.compare, nbp.testing; print({heavy} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"

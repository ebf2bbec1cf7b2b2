import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from notebook_particles.headless.context import run
from notebook_particles.headless.resources import SPARE_OBJECTS
from tests.canvas import on_paper, one, red


def python(code, **environment):
    done = subprocess.run(
        [sys.executable, "-c", code], env=os.environ | environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def test_importing_loads_no_gl_and_rendering_loads_no_widgets():
    code = """
import sys, notebook_particles as nbp
effect = nbp.presets.fountain()
effect.attributes(), effect.buffers(), effect.shaders
print(sorted({"moderngl", "glcontext"} & set(sys.modules)))
effect.render(1), effect.state(1)
print(sorted({"anywidget", "IPython", "ipywidgets", "moderngl"} & set(sys.modules)))
"""
    assert python(code).splitlines() == ["[]", "['moderngl']"]


def test_without_gl_the_widget_works_and_render_names_what_to_install():
    code = """
import notebook_particles as nbp
effect = nbp.Effect(nbp.Emitter(velocity=(0, 20), acceleration=(0, -9.8)))
effect.controls(), effect.fit_camera(), effect._repr_mimebundle_()
try:
    effect.render(1)
except nbp.NoGLError as error:
    print(error)
"""
    assert "libegl1" in python(code, __EGL_VENDOR_LIBRARY_FILENAMES="/nonexistent.json")


def test_eight_threads_each_get_their_own_picture():
    def greys(number):
        effect = on_paper(one(color=(30 * number + 2, 0, 0)), side=20 + number)
        return {int(red(effect, t / 20)[10, 10]) for t in range(20)}

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(greys, range(8))) == [{30 * number + 2} for number in range(8)]


def live_gl_names(renderer):
    """Asked of the driver, so that an object forgotten without being released still counts."""
    import ctypes

    gl = ctypes.CDLL("libGL.so.1")
    newest = renderer.context.texture((1, 1), 4)
    newest.release()
    kinds = (gl.glIsTexture, gl.glIsBuffer, gl.glIsVertexArray, gl.glIsFramebuffer)
    return sum(kind(name) & 1 for kind in kinds for name in range(newest.glo + 5000))


def test_a_thousand_textures_and_sizes_leak_nothing():
    emitter = one()
    effect = on_paper(emitter)
    for i in range(1000):
        emitter.update(
            texture=np.full((8 + i // 256, 8, 3), i % 256, np.uint8), count=1 + i % 90, size=(20, 30)
        )
        effect.width = 20 + i % 200
        assert red(effect)[50, effect.width // 2] == i % 256
    assert 0 < run(live_gl_names) < 3 * SPARE_OBJECTS


@pytest.mark.parametrize("job", ["render", "state"])
def test_ctrl_c_stops_a_very_long_job_and_the_next_picture_is_right(job):
    code = f"""
import os, signal, threading
from tests.canvas import on_paper, one, red
from notebook_particles import Turbulence
from notebook_particles.headless import renderer
renderer.BATCH = 512
heavy = on_paper(one(count=4_000_000, velocity=(1, 0), force=[Turbulence(1e4, scale=0.01)] * 8))
red(on_paper())
threading.Timer(1, os.kill, (os.getpid(), signal.SIGINT)).start()
try:
    heavy.{job}(1.9)
except KeyboardInterrupt:
    print(red(on_paper(one(size=10))).sum() // 255)
"""
    assert python(code) == "100"


def test_more_particles_than_one_batch_are_all_drawn_and_read():
    places = np.indices((300, 300)).reshape(2, -1).T - 149.5
    effect = on_paper(one(count=90_000, position=places, size=1, color=(100, 0, 0), blend="add"), side=300)
    assert (red(effect) == 100).all()
    assert np.array_equal(effect.state(0).position[:, :2], places)


def test_ten_thousand_renders_of_changing_sizes_and_textures_leave_memory_flat():
    code = """
import numpy as np
from tests.canvas import on_paper, one
effect = on_paper(emitter := one())
for i in range(10_000):
    emitter.texture = np.full((32, 32, 3), (i % 256, i // 256, 0), np.uint8)
    effect.width = 20 + i % 211
    effect.render(0)
    if i in (1000, 9999):
        print(open("/proc/self/statm").read().split()[1])
"""
    early, late = map(int, python(code).split())
    assert (late - early) * 4096 < 5e6  # Keeping even one texture in ten would take more.

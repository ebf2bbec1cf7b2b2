"""What a newcomer does first. test_install.py runs this in a clean environment."""

import shutil
import sys
from pathlib import Path

import numpy as np

import notebook_particles as nbp

assert Path(nbp.__file__).is_relative_to(sys.prefix)
assert Path(nbp.__file__).with_name("py.typed").exists()
assert shutil.which("node") is None

emitter = nbp.Emitter(count=1, launch_time=0, velocity=(0.5, 0), size=20, texture="square")
effect = nbp.Effect(emitter, width=400, height=200, camera=nbp.Camera.orthographic(2))
rows, columns = np.nonzero(np.asarray(effect.render(1))[..., 0])
assert (rows.min(), rows.max(), columns.min(), columns.max()) == (90, 109, 240, 259)
assert np.allclose(effect.state(1).position, [(0.5, 0, 0)])

controls = effect.controls()
assert "export" in controls.view.get_state()["_esm"]
controls.find(emitter, "size").set(30)
assert emitter.size == 30

fireworks = nbp.presets.fireworks()
for suffix in (".json", ".png"):
    fireworks.save(f"saved{suffix}")
    assert np.array_equal(nbp.load(f"saved{suffix}").render(1), fireworks.render(1))
effect.save("saved.html")
effect.save("saved.gif", duration=0.2)

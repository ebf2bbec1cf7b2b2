"""A widget may be collected on any thread, at any moment."""

import threading

import pytest

import notebook_particles as nbp
from notebook_particles.model.properties.node import SCENE_LOCK


@pytest.mark.parametrize("kind", ["view", "controls", "shader_editor"])
def test_collecting_a_widget_never_waits_for_the_scene(kind):
    widget = getattr(nbp.Effect(nbp.Emitter(count=1)), kind)()
    widget.close()
    collector = threading.Thread(target=widget.__del__, daemon=True)
    with SCENE_LOCK:
        collector.start()
        collector.join(5)
        assert not collector.is_alive()

"""Files of earlier versions keep their look."""

from pathlib import Path

import pytest

import notebook_particles as nbp

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.mark.parametrize(
    "name", ["version-1/classroom.json", "version-2/classroom.json", "version-2/square.png"]
)
def test_an_earlier_file_is_drawn_layer_by_layer(name):
    assert nbp.load(SAMPLES / name).order == "layers"


def test_a_new_file_is_sorted_by_depth(tmp_path):
    nbp.Effect(nbp.Emitter()).save(tmp_path / "new.json")
    assert nbp.load(tmp_path / "new.json").order == "depth"

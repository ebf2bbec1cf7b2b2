"""Files of earlier versions keep their look."""

import json
import pickle
from pathlib import Path

import numpy as np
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


def stored(folder, version, **emitter):
    effect = {"layers": [{"$type": "Emitter", "count": 2, **emitter}]}
    document = {"format": "notebook-particles", "version": version, "effect": effect}
    (path := folder / "old.json").write_text(json.dumps(document))
    return path


@pytest.mark.parametrize("tiny", [[1e-40, 0, 0], {"$type": "array", "values": [[1e-40, 0, 0], [0, 0, 0]]}])
def test_numbers_that_were_drawn_as_zero_open_as_zero(tmp_path, tiny):
    assert not np.any(nbp.load(stored(tmp_path, 2, velocity=tiny)).layers[0].velocity)
    with pytest.raises(ValueError, match="would turn into 0"):
        nbp.load(stored(tmp_path, 3, velocity=tiny))


def test_a_stored_formula_that_overflows_opens_though_it_cannot_be_typed(tmp_path):
    source, position = "-k * p / pow(length(p), 3.0)", (1e15, 0, 0)
    with pytest.raises(ValueError, match="passes through"):
        nbp.Emitter(position=position, force=nbp.Force(source, k=1e30))
    force = {"$type": "Force", "source": source, "parameters": {"k": 1e30}}
    effect = nbp.load(stored(tmp_path, 2, position=position, force=[force]))
    effect.save(tmp_path / "again.json")
    for copy in (nbp.load(tmp_path / "again.json"), pickle.loads(pickle.dumps(effect))):
        assert copy.layers[0].force[0].source == source
        copy.render(0)

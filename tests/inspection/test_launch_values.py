"""`Effect.attributes` reads every declared property."""

import numpy as np

import notebook_particles as nbp
from notebook_particles.model.properties.numeric import NumericProperty


def test_a_property_that_the_shader_does_not_read_still_gives_its_values(monkeypatch):
    class Heavy(nbp.Emitter):
        mass = NumericProperty(1.0, "scalar", "How heavy it is.", varies=True)

    monkeypatch.setattr("notebook_particles.inspection.launch_values.Emitter", Heavy)
    effect = nbp.Effect(Heavy(count=2), Heavy(mass=np.array([4.0, 5.0, 6.0])), Heavy(count=500, mass=(8, 9)))
    mass = effect.attributes()["mass"]
    assert mass[:5].tolist() == [1, 1, 4, 5, 6]
    assert 8 <= mass[5:].min() < 8.1
    assert 8.9 < mass[5:].max() <= 9

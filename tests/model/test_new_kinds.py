"""A new kind of value takes one model file and one compile file."""

import json

import numpy as np
import pytest

import notebook_particles as nbp
from notebook_particles.formats.code import to_code
from notebook_particles.model.values.bounds import bounds, middle
from tests.extension import run_extended

FILES = {
    "model/values/coin.py": '''
        from ..properties.numeric import NumericProperty
        from .base import NumericValue

        class Coin(NumericValue):
            """Plus or minus `amount`."""

            amount = NumericProperty(1.0, "scalar", "The size of either outcome.", min=0)

            def bounds(self):
                return -self.amount, self.amount
    ''',
    "compile/shader/coin.py": """
        import numpy as np

        from ...model.properties.addresses import children
        from ...model.values.coin import Coin
        from .values import Expr, expression, random, to_glsl

        @to_glsl.register
        def _coin(value: Coin, builder, entry):
            amount, u = expression(builder, children(entry)[0]), random(builder, entry, 1)
            glsl = f"{amount.glsl} * sign({u.glsl} - 0.5)"
            return Expr(glsl, lambda: value.amount * np.sign(u.launch() - 0.5))
    """,
    "model/motion/gale.py": '''
        from .forces import Wind

        class Gale(Wind):
            """A subclass inside the package."""
    ''',
}
SCRIPT = """
    import json
    import jsonschema
    import notebook_particles as nbp
    from notebook_particles.formats.code import to_code
    from notebook_particles.formats.document.schema import schema
    from notebook_particles.widget import throttle
    from notebook_particles.widget.controls import Controls

    orbit = nbp.Orbit(radius=nbp.Coin(30), angle=0, rate=0)
    emitter = nbp.Emitter(count=50, orbit=orbit, force=[nbp.Wind(strength=0), nbp.Gale(strength=0)])
    effect = nbp.Effect(emitter)
    effect.save("coin.json")
    jsonschema.validate(json.load(open("coin.json")), json.loads(schema()))
    rebuilt = {}
    exec(to_code(effect), rebuilt)
    found = {"loaded": repr(nbp.load("coin.json").layers[0].orbit.radius)}
    found["forces"] = [type(force).__name__ for force in nbp.load("coin.json").layers[0].force]
    found["rebuilt"] = repr(rebuilt["effect"].layers[0].orbit.radius)
    found["x"] = sorted({round(float(x), 3) for x in effect.state(t=1).position[:, 0]})
    effect.fit_camera()
    found["distance"] = effect.camera.eye[2]

    controls = Controls(effect)
    controls.find(emitter, ("orbit", "radius", "amount")).set(7)
    throttle.flush()
    found["edited"] = emitter.orbit.radius.amount
    found["menu"] = controls.find(emitter, "spin").kinds
    controls.close()
    try:
        emitter.size = nbp.Coin(2)
    except ValueError as error:
        found["refused"] = str(error)
    print(json.dumps(found))
"""


def test_a_new_kind_of_value_works_everywhere_with_no_other_edit(tmp_path):
    found = json.loads(run_extended(tmp_path, FILES, SCRIPT))
    assert found["loaded"] == found["rebuilt"] == "Coin(amount=30.0)"
    assert found["forces"] == ["Wind", "Gale"]
    assert found["x"] == [-30, 30]
    nearest = 30 / (np.tan(np.radians(85 / 2)) * 640 / 480)  # From which x = ±30 is in view.
    assert nearest <= found["distance"] < 2 * nearest
    assert found["edited"] == 7
    assert "coin" in found["menu"]
    assert found["refused"] == "Emitter.size must be at least 0, got -2."


def test_a_users_subclass_is_saved_and_written_as_the_kind_it_extends(tmp_path):
    class Breeze(nbp.Wind):
        pass

    effect = nbp.Effect(nbp.Emitter(force=Breeze(strength=3)))
    effect.save(tmp_path / "breeze.json")
    assert nbp.load(tmp_path / "breeze.json").layers[0].force == (nbp.Wind(strength=3),)
    assert "force=nbp.Wind(strength=3)" in to_code(effect)


@pytest.mark.parametrize(
    ("shape", "low", "high"),
    [
        (nbp.Sphere((1, 2), center=(1, 0, 0)), (-1, -2, -2), (3, 2, 2)),
        (nbp.Disc(2, normal=(0, 5, 0)), (-2, 0, -2), (2, 0, 2)),
        (nbp.Ring(2, width=1, center=(0, 0, 1)), (-2.5, -2.5, 1), (2.5, 2.5, 1)),
        (nbp.Line((1, -1, 0), (-3, 2, 0)), (-3, -1, 0), (1, 2, 0)),
        (nbp.Cone(speed=(-3, 1), angle=180), (-3, -3, -3), (3, 3, 3)),
    ],
)
def test_a_shape_knows_its_bounds_and_its_middle(shape, low, high):
    assert np.allclose(bounds(shape), [low, high])
    assert np.allclose(middle(shape), np.add(low, high) / 2)
    drawn = nbp.Effect(nbp.Emitter(position=shape)).attributes()["position"]
    assert (drawn >= np.subtract(low, 1e-5)).all()
    assert (drawn <= np.add(high, 1e-5)).all()

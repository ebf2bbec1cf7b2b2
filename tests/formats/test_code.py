"""Copied code rebuilds the effect."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import notebook_particles as nbp
from notebook_particles.formats.code import to_code
from notebook_particles.model.properties.base import same
from notebook_particles.model.properties.node import Node


def run(code):
    names = {}
    exec(code, names)
    return names["effect"]


def assert_equal(a, b):
    if isinstance(a, Node):
        assert type(a) is type(b)
        for name in a.properties:
            assert_equal(getattr(a, name), getattr(b, name))
    elif isinstance(a, tuple) and a and isinstance(a[0], Node):
        for pair in zip(a, b, strict=True):
            assert_equal(*pair)
    else:
        assert same(a, b), (a, b)


def rebuilt(effect):
    copy = run(to_code(effect))
    assert_equal(effect, copy)
    return copy


def test_the_fountain_reads_as_a_person_would_write_it():
    fountain = nbp.Emitter(
        count=5000,
        position=(0, -0.6, 0),
        velocity=nbp.Cone(speed=(1.2, 1.6), angle=12),
        force=nbp.Wind(),
        lifetime=2,
        size=(4, 9),
        color="deepskyblue",
        on_death=nbp.Emitter(count=3, color=nbp.OverLife(["gold", ("red", 0.5)])),
    )
    expected = """import notebook_particles as nbp

emitter_on_death = nbp.Emitter(count=3, color=nbp.OverLife(["gold", ("red", 0.5)]))
emitter = nbp.Emitter(
    count=5000,
    position=(0, -0.6, 0),
    velocity=nbp.Cone(speed=(1.2, 1.6), angle=12),
    force=nbp.Wind(),
    size=(4, 9),
    color="deepskyblue",
    on_death=emitter_on_death,
)
effect = nbp.Effect(emitter, seed=7)
"""
    assert to_code(nbp.Effect(fountain, seed=7)) == expected


def test_an_effect_with_everything_comes_back_with_the_same_pixels():
    rng = np.random.default_rng(0)
    sparks = nbp.Emitter(
        count=2, velocity=nbp.Sphere(0.4), size=nbp.OverLife([0, 1, 0], at=[0, 0.2, 1]) * (4, 9)
    )
    first = nbp.Emitter(
        position=rng.normal(0, 0.3, (200, 3)),
        velocity=nbp.Outward((0.1, 0.3)),
        size=nbp.Normal(12, 8, clip=(0, None)),
        color=nbp.Choice(["red", (0.1, 0.2, 0.3)], weights=[1, 3]),
        texture=["star", rng.integers(0, 256, (5, 7, 4), dtype=np.uint8)],
        force=[nbp.Force(lambda p, v, t, k=1.0: -k * p, k=nbp.Uniform(1, 2)), nbp.Floor(-0.5)],
        blend=nbp.Blend("one", "one"),
        on_death=sparks,
        trail=sparks,
    )
    second = nbp.Emitter(count=50, path=[(0, 0), (0.5, 0.5)], orbit=nbp.Orbit(0.2), color=("red", "blue"))
    effect = nbp.Effect(
        nbp.Emitter(), first, second, width=96, height=64, background=None, bloom=0.5, precision=8
    )
    effect.camera.eye = (0.2, 0.1, 1.3)
    effect.remove(effect.layers[0])

    copy = rebuilt(effect)
    assert copy.streams == (1, 2)
    assert copy.layers[0].on_death is copy.layers[0].trail
    picture = np.asarray(effect.render(1.0))
    assert picture.any()
    assert np.array_equal(picture, np.asarray(copy.render(1.0)))


@pytest.mark.parametrize(
    "properties",
    [
        {"count": 0, "size": [], "position": np.empty((0, 3)), "color": np.empty((0, 4))},
        {"size": [1, 2]},
        {"size": nbp.OverLife([9, -3], clip=(0, None)), "spin": nbp.Uniform(1, 2, even=True)},
        {"color": [(1.0, 0.0, 0.0)]},
        {"color": nbp.Normal((2.0, 0.0, 0.0), (2.0, 0.0, 0.0, 0.0), clip=(0, 1))},
        {"color": nbp.Uniform("red", "blue", per_channel=True)},
        {"color": (("red", 0.5), ("blue", 0.25))},
        {"size": nbp.OverLife([(1, 2), [3, 4], nbp.Choice([5])], scale=[1, 2])},
        {"position": nbp.Choice([(1, 2, 3)]), "velocity": ((0, 0), (1, 1))},
        {"texture": ["glow"], "texture_index": 0},
        {"count": 3, "force": nbp.Force("k * p", k=np.frombuffer(bytes(12), np.float32)[:, None])},
        {"force": nbp.Force("wind", wind=(1, 0, 0)), "path": "vec3(t, 0.0, 0.0)"},
    ],
)
def test_forms_that_look_alike_keep_their_meaning(properties):
    rebuilt(nbp.Effect(nbp.Emitter(**properties)))


def test_small_arrays_are_lists_and_large_ones_are_packed():
    assert "size=[0.1, 2, 3]" in to_code(nbp.Effect(nbp.Emitter(size=[0.1, 2, 3])))
    effect = nbp.Effect(nbp.Emitter(size=np.random.default_rng(0).random(10_000)))
    assert len(to_code(effect)) < 10_000 * 4 * 1.5  # Base 64 of float32, and line ends.
    rebuilt(effect)


def test_an_image_from_a_file_is_named_by_its_path_whatever_that_holds(tmp_path):
    path = tmp_path / "it's \"é\" \\n''' #.png"
    Image.new("RGB", (2, 2), "red").save(path)
    effect = nbp.Effect(nbp.Emitter(texture=path))
    assert "base64" not in to_code(effect)
    assert rebuilt(effect).layers[0].texture.path == str(path)


def test_a_formulas_comment_stays_text():
    source = '-p // """\'); raise SystemExit #\\\n/* \x00 \u2028 */'
    assert rebuilt(nbp.Effect(nbp.Emitter(force=source))).layers[0].force[0].source == source


numbers = st.floats(0, 1e6).map(lambda x: x if abs(x) >= 1e-37 else 0.0)  # Tinier lengths are refused.
ranges = st.tuples(numbers, numbers).map(lambda ends: tuple(sorted(ends)))
arrays = st.lists(numbers, min_size=4, max_size=4)
scalars = numbers | ranges | arrays | st.builds(nbp.Choice, st.lists(numbers, min_size=1, max_size=3))
channels = st.floats(0, 1) | st.integers(0, 255).map(lambda byte: byte / 255)
colors = st.tuples(channels, channels, channels, channels)
vectors = st.tuples(*[st.floats(-1e6, 1e6).map(lambda x: x if abs(x) >= 1e-37 else 0.0)] * 3)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    size=scalars
    | st.builds(nbp.OverLife, st.lists(scalars, min_size=2, max_size=4), scale=st.none() | scalars),
    color=colors | st.tuples(colors, colors) | st.lists(colors, min_size=4, max_size=4),
    position=vectors | st.builds(nbp.Sphere, scalars, vectors) | st.builds(nbp.Normal, vectors, numbers),
)
def test_any_values_come_back_exactly(size, color, position):
    rebuilt(nbp.Effect(nbp.Emitter(count=4, size=size, color=color, position=position)))

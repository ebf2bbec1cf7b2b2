import copy
import hashlib
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import notebook_particles as nbp
from notebook_particles import Choice, Cone, Effect, Emitter, Normal, OverLife, Uniform
from tests.canvas import on_paper, one, pixels


def drawn(name, value, count=20_000, **others):
    return Effect(Emitter(count=count, **{name: value}, **others)).attributes()[name]


def test_a_range_is_even_and_need_not_be_symmetric():
    assert stats.kstest(drawn("spin", (-1, 7)), stats.uniform(-1, 8).cdf).pvalue > 0.01


def test_a_normal_is_normal_and_cut_at_four_deviations():
    values = drawn("spin", Normal(5, 2), count=300_000)
    assert stats.kstest(values, stats.truncnorm(-4, 4, 5, 2).cdf).pvalue > 0.01
    assert 3.7 < np.abs(values - 5).max() / 2 <= 4


@pytest.mark.parametrize("name", ["spin", "launch_time"])
@pytest.mark.parametrize("choices", [3, 40])
def test_a_choice_follows_its_weights(name, choices):
    weights = np.arange(1, choices + 1)
    counts = np.bincount(drawn(name, Choice(range(choices), weights)).astype(int))
    assert stats.chisquare(counts, weights / weights.sum() * 20_000).pvalue > 0.01


def test_clip_moves_values_to_its_ends_and_validation_sees_it():
    assert np.mean(drawn("lifetime", Uniform(-1, 3, clip=(0, None))) == 0) == pytest.approx(0.25, abs=0.01)


@pytest.mark.parametrize(("index", "expected"), [((1, 2), [1, 2]), (None, [0, 1, 2])])
def test_integer_ranges_include_both_ends(index, expected):
    values, counts = np.unique(
        drawn("texture_index", index, texture=["disc", "ring", "star"]), return_counts=True
    )
    assert values.tolist() == expected
    assert stats.chisquare(counts).pvalue > 0.01


def test_colours_vary_along_a_line_unless_per_channel():
    along = drawn("color", ("red", "blue"))
    assert along[:, 0] + along[:, 2] == pytest.approx(1)
    apart = drawn("color", Uniform("red", "blue", per_channel=True))
    assert abs(np.corrcoef(apart[:, 0], apart[:, 2])[0, 1]) < 0.03


def test_axes_and_properties_are_independent():
    values = Effect(
        Emitter(count=20_000, position=((0, 0, 0), (1, 1, 1)), size=(0, 1), spin=(0, 1))
    ).attributes()
    assert np.corrcoef([*values["position"].T, values["size"], values["spin"]]) == pytest.approx(
        np.eye(5), abs=0.03
    )


def test_the_seed_gives_numpys_promised_bits():
    # From PCG64's raw stream for SHA-256("7/0/size"). If this changes, so does every saved effect.
    entropy = int.from_bytes(hashlib.sha256(b"7/0/size").digest()[:16], "little")
    word = int(np.random.PCG64(entropy).random_raw())
    expected = [(word >> shift & 0xFFFF) + 0.5 for shift in (0, 16, 32, 48)]
    assert Effect(Emitter(count=4, size=(0, 65536)), seed=7).attributes()["size"].tolist() == expected


def test_removing_a_layer_does_not_reshuffle_the_others():
    first, second = Emitter(size=(1, 9)), Emitter(size=(1, 9))
    effect = Effect(first, second)
    sizes = effect.attributes(second)["size"]
    assert not np.array_equal(sizes, effect.attributes(first)["size"])
    effect.remove(first)
    for kept in (effect, pickle.loads(pickle.dumps(effect)), copy.deepcopy(effect)):
        assert np.array_equal(kept.attributes(0)["size"], sizes)
    effect.add(first)
    assert effect.streams == (1, 0)


def test_arrays_are_copied_read_only_and_set_the_count():
    sizes = np.array([1.0, 2, 3])
    emitter = Emitter(size=sizes)
    sizes[0] = 99
    assert (emitter.count, emitter.size.tolist(), emitter.size.flags.writeable) == (3, [1, 2, 3], False)
    emitter.size = [4, 5]
    assert emitter.count == 2


def test_a_flat_sequence_is_one_vector():
    assert Emitter(count=2, position=[1, 2]).position == (1, 2, 0)


def test_literal_attributes_rebuild_the_same_picture():
    rest = {"texture": ["star", "disc", "smoke"], "blend": "add", "period": 2}
    varied = Emitter(
        count=600,
        position=nbp.Sphere((0.1, 0.3)),
        velocity=Cone(Normal(0.6, 0.1), 50, (1, 1, 0)),
        acceleration=((0, -1, 0), (0.2, -0.5, 0)),
        lifetime=(1, 2),
        fade_time=Choice([0, 0.5]),
        size=(8, 30),
        color=("navy", "darkorange"),
        rotation=(0, 360),
        spin=Normal(0, 90),
        drag=(0, 1),
        **rest,
    )
    effect = Effect(varied)
    rebuilt = Effect(Emitter(**effect.attributes(layer=0), **rest))
    assert pixels(effect)[..., :3].any(axis=-1).mean() > 0.05
    assert np.abs(pixels(effect) - pixels(rebuilt)).max() <= 1


@given(st.floats(0, 0.999))
def test_a_curve_is_straight_between_its_keys(life):
    at, keys = [0, 0.1, 0.15, 0.3, 0.5, 0.55, 0.8, 0.9], [1, 9, 2, 7, 7, 0, 4, 3]
    colors = [(1, 1, 1, key / 10) for key in keys]
    effect = Effect(one(count=5, size=OverLife(keys, at) * (2, 3), color=OverLife(colors, at), lifetime=2))
    state, expected = effect.state(2 * life), np.interp(life, at, keys)
    assert state.size == pytest.approx(effect.attributes()["size"] * expected, abs=1e-3)
    assert state.alpha == pytest.approx([expected / 10] * 5, abs=1e-4)


def test_a_gradient_colours_the_picture():
    effect = on_paper(one(color=OverLife(["red", "blue"]), lifetime=2))
    assert pixels(effect, 0.5)[50, 50].tolist() == [191, 0, 64, 255]


BAD = [
    ("size", float("nan"), "finite"),
    ("position", (0, float("inf"), 0), "finite"),
    ("size", [1, 2, float("nan")], "index 2"),
    ("count", -1, "at least 0"),
    ("count", 2.5, "whole"),
    ("count", 10_000_001, "at most 10,000,000"),
    ("lifetime", -1, "at least 0"),
    ("lifetime", Normal(1, 1), "clip="),
    ("size", (9, 4), "low 9.0 is above high 4.0"),
    ("position", ((0, 1), (1, 0)), "above high"),
    ("size", [4, 9], r"\(3\), got 2. For a range, write a tuple: size=\(4, 9\)"),
    ("size", (1, 2, 3), "write a list"),
    ("size", np.ones((3, 3)), "shape"),
    ("size", "big", "a number"),
    ("size", None, "a number"),
    ("velocity", (1, 2, 3, 4), "vector"),
    ("velocity", 3, "vector"),
    ("velocity", Cone(speed=[1, 2]), "one value per particle"),
    ("color", "deepskyblu", "Did you mean 'deepskyblue'"),
    ("color", (255.0, 0, 0), "at most 1"),
    ("lifetime", OverLife([1, 2]), "does not take OverLife"),
    ("texture_index", 2, "0 to 1"),
    ("texture", "glwo", "Did you mean 'glow'"),
    ("texture", ["disc", "nowhere/missing.png", "ring"], "nowhere/missing.png"),
    ("blend", "additive", "'alpha', 'add'"),
    ("loop", "no", "True or False"),
    ("period", 0.001, "generations"),
    ("force", (0, -1, 0), "acceleration"),
    ("on_death", Emitter(count=4_000_000), None),
]


@pytest.mark.parametrize(("name", "value", "message"), BAD)
def test_bad_input_names_the_property_and_changes_nothing(name, value, message):
    emitter = Emitter(count=3, texture=["disc", "ring"])
    effect, heard = Effect(emitter), []
    before = repr(effect)
    effect.watch(lambda: heard.append(True))
    with pytest.raises((TypeError, ValueError), match=message) as raised:
        emitter.update(spin=5, **{name: value})
    assert f"Emitter.{name if message else 'count'}" in str(raised.value)
    assert (repr(effect), heard) == (before, [])


def test_a_misspelt_name_is_refused_with_the_right_one():
    with pytest.raises(TypeError, match=r"no property 'lifetme'\. Did you mean 'lifetime'"):
        Emitter(lifetme=1)
    with pytest.raises(AttributeError, match="Did you mean 'velocity'"):
        Emitter().velocty = (0, 1)


def test_a_css_channel_past_255_is_refused_in_its_own_terms():
    with pytest.raises(ValueError, match="run from 0 to 255"):
        Emitter(color="rgb(300, 0, 0)")


def test_a_layer_asked_to_do_an_effects_job_says_how():
    with pytest.raises(AttributeError, match=r"Write nbp\.Effect\(emitter\)\.render"):
        Emitter().render()


def test_a_shape_cannot_be_changed_behind_its_emitters_back():
    with pytest.raises(AttributeError, match="replace"):
        Cone().angle = 3


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Effect(width=8193), "Effect.width"),
        (lambda: Effect().render(0, scale=13), "8192"),
        (lambda: Effect().render(float("nan")), "t must be finite"),
        (lambda: Effect(Emitter(count=6_000_000), Emitter(count=6_000_000)), "12,000,000"),
        (lambda: Emitter(count=4_000_000, lifetime=3, period=1), "12,000,000"),
        (lambda: nbp.Camera(eye=(0, 1, 0)), "Camera.up"),
        (lambda: nbp.Camera(near=0), "Camera.near"),
        (lambda: Uniform(2, 1), "above high"),
        (lambda: Choice([1, 2], [1]), "weights"),
        (lambda: Cone(direction=(0, 0, 0)), "Cone.direction"),
    ],
)
def test_the_impossible_is_refused_at_once(make, message):
    with pytest.raises(ValueError, match=message):
        make()


def test_an_edit_that_overfills_the_effect_is_refused_by_the_emitter():
    small = Emitter(count=5)
    effect = Effect(Emitter(count=9_000_000), small)
    with pytest.raises(ValueError, match="limit"):
        small.count = 2_000_000
    assert effect.layers[1].count == 5


anything = st.recursive(
    st.one_of(
        st.none(),
        st.booleans(),
        st.integers(-3, 300),
        st.floats(),
        st.sampled_from(["red", "", "add", b"x", {}]),
    ),
    lambda inner: st.lists(inner, max_size=4) | st.lists(inner, max_size=4).map(tuple),
    max_leaves=8,
)


@pytest.mark.parametrize("name", list(Emitter.properties))
@given(value=anything)
def test_any_value_is_either_refused_by_name_or_usable(name, value):
    try:
        effect = Effect(Emitter(**{name: value}))
    except (TypeError, ValueError) as error:
        assert "Emitter." in str(error)
    else:
        assert all(np.isfinite(column).all() for column in effect.attributes().values())


def test_new_arrays_set_the_count_of_a_copy_as_they_do_the_original(tmp_path):
    original = nbp.Emitter(size=[1, 2, 3])
    nbp.Effect(original).save(tmp_path / "three.json")
    for emitter in (original.copy(), nbp.load(tmp_path / "three.json").layers[0]):
        emitter.size = [1, 2, 3, 4]
        assert emitter.count == 4
    assert (original.replace(size=[1, 2]).count, original.count) == (2, 3)


def test_replacing_an_effects_layers_reshuffles_none_that_stay():
    first, second = nbp.Emitter(size=(1, 9)), nbp.Emitter(size=(1, 9))
    effect = nbp.Effect(first, second)
    sizes = effect.attributes(second)["size"]
    alone = effect.replace(layers=[second])
    for changed in (alone, alone.replace(layers=[second, nbp.Emitter()])):
        assert np.array_equal(changed.attributes(second)["size"], sizes)

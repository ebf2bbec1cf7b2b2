"""The JSON format."""

import base64
import copy
import io
import json
import struct
import sys
import tracemalloc
import zlib
from pathlib import Path

import jsonschema
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays
from PIL import Image

import notebook_particles as nbp
from notebook_particles.capture import png
from notebook_particles.formats.document import reader, registry, schema, writer
from notebook_particles.model.appearance.colors import Color
from notebook_particles.model.properties.base import HasProperties
from tests.capture.effects import assorted, centre_x, classroom, fountain, same_pixels, slider

SAMPLES = Path(__file__).parents[1] / "samples"
VALIDATOR = jsonschema.Draft202012Validator(json.loads(schema.schema()))
GOOD = json.loads((SAMPLES / "version-1/assorted.json").read_text())


def document(**emitter):
    return {
        "format": "notebook-particles",
        "version": 3,
        "effect": {"layers": [{"$type": "Emitter", **emitter}]},
    }


@pytest.fixture
def load(tmp_path):
    def written_then_loaded(content, name="effect.json"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return nbp.load(tmp_path / name)

    return written_then_loaded


@pytest.mark.parametrize(
    "make", [assorted, classroom, *(getattr(nbp.presets, name) for name in nbp.presets.__all__)]
)
def test_an_effect_comes_back_from_json_and_png_with_the_same_pixels(make, tmp_path):
    effect = make()
    frame = effect.render(scale=0.25)
    effect.save(tmp_path / "effect.json")
    frame.save(tmp_path / "effect.png")
    for name in ("effect.json", "effect.png"):
        loaded = nbp.load(tmp_path / name)
        assert type(loaded) is nbp.Effect
        assert np.array_equal(loaded.render(scale=0.25), frame)
        assert writer.dumps(loaded) == (tmp_path / "effect.json").read_bytes()
    VALIDATOR.validate(json.loads((tmp_path / "effect.json").read_text()))


def test_changing_one_value_changes_one_line():
    effect = fountain()
    before = writer.dumps(effect).decode().splitlines()
    effect.layers[0].acceleration = (0, -2, 0)
    after = writer.dumps(effect).decode().splitlines()
    changed = [new.strip() for old, new in zip(before, after, strict=True) if old != new]
    assert changed == ['"acceleration": [0.0, -2.0, 0.0],']


def test_a_file_does_not_depend_on_the_defaults(monkeypatch):
    saved = writer.dumps(nbp.Effect(nbp.Emitter(velocity=nbp.Cone())))
    monkeypatch.setitem(nbp.Emitter.defaults, "size", 99.0)
    monkeypatch.setitem(nbp.Cone.defaults, "angle", 99.0)
    (emitter,) = reader.loads(saved).layers
    assert (emitter.size, emitter.velocity.angle) == (8, 30)


def test_no_file_holds_the_path_of_a_texture(tmp_path):
    texture = tmp_path / "confidential.png"
    Image.new("RGB", (4, 4), "red").save(texture)
    effect = slider(texture=texture)
    for name in ("a.json", "a.png", "a.html"):
        effect.save(tmp_path / name)
        assert b"confidential" not in (content := (tmp_path / name).read_bytes())
        assert tmp_path.name.encode() not in content
    texture.unlink()
    assert same_pixels(nbp.load(tmp_path / "a.json"), effect)


def test_a_subclass_is_saved_as_the_class_that_it_extends():
    class Sparks(nbp.Emitter):
        pass

    assert type(reader.loads(writer.dumps(nbp.Effect(Sparks()))).layers[0]) is nbp.Emitter


@settings(max_examples=60)
@given(
    arrays.arrays(
        st.sampled_from([*registry.DTYPES, ">f4", ">u2"]), arrays.array_shapes(min_side=0, max_side=12)
    )
)
def test_any_array_comes_back_exactly(array):
    stored = json.loads(json.dumps(writer._array(array.T), allow_nan=False))
    del stored["$type"]
    back = reader._array(stored, "array")
    assert (back.dtype.name, back.shape) == (array.dtype.name, array.T.shape)
    assert np.array_equal(back, array.T, equal_nan=True)


@settings(max_examples=40)
@given(st.tuples(*[st.floats(0, 1) | st.integers(0, 255).map(lambda level: level / 255)] * 4))
def test_any_colour_comes_back_exactly(color):
    assert reader.loads(writer.dumps(nbp.Effect(background=color))).background == color


def test_a_uniform_stays_a_colour_or_a_vector():
    uniforms = reader.loads(writer.dumps(classroom())).layers[-1].uniforms
    assert (type(uniforms["u_tint"]), type(uniforms["u_offset"])) == (Color, tuple)


def holds(whole, part):
    if isinstance(part, dict):
        return all(holds(whole[key], value) for key, value in part.items())
    return (
        len(whole) == len(part) and all(map(holds, whole, part)) if isinstance(part, list) else whole == part
    )


@pytest.mark.parametrize(
    "path", sorted(SAMPLES.glob("*/*.json")), ids=lambda path: f"{path.parent.name}/{path.stem}"
)
def test_stored_samples_keep_every_value(path):
    stored = json.loads(path.read_text())
    saved_again = json.loads(writer.dumps(nbp.load(path)))
    VALIDATOR.validate(saved_again)
    assert holds(saved_again["effect"], stored["effect"])


@pytest.mark.parametrize(
    ("version", "given", "precision"), [(1, {}, 16), (1, {"PRECISION": 8}, 8), (2, {}, 32)]
)
def test_a_file_that_omits_its_precision_has_the_default_of_its_version(version, given, precision, load):
    assert load({**GOOD, "version": version, "effect": given}).precision == precision


@pytest.mark.parametrize(("version", "precision"), [(1, 16), (2, 32)])
def test_a_stored_frame_renders_again(version, precision):
    frame = nbp.load(path := SAMPLES / f"version-{version}/square.png").render(0.5)
    assert (centre_x(frame), frame.precision) == (8 + 40 * 0.5, precision)
    assert nbp.compare(frame, path)


@pytest.mark.parametrize(("precision", "tolerance"), [(32, 10), (16, 1), (8, 1)])
def test_a_frame_that_states_no_precision_had_16_bits_or_8(precision, tolerance, tmp_path):
    frame = nbp.Effect(width=4, height=4, precision=precision).render()
    (path := tmp_path / "a.png").write_bytes(png.encode(frame.pixels, {"Renderer": frame.renderer}))
    assert nbp.compare(frame, path).tolerance == tolerance


def test_a_failure_says_when_the_precision_differs(tmp_path):
    haze = nbp.Emitter(count=20_000, launch_time=0, texture="square", color=(1, 1, 1, 4e-5), blend="add")
    effect = nbp.Effect(haze, width=8, height=8)
    effect.replace(precision=16).save(tmp_path / "%d.png", duration=0.1, fps=10)
    with pytest.raises(AssertionError, match="precision=32, and the reference was drawn with 16"):
        nbp.testing.assert_matches(effect.render(0), tmp_path / "0.png")


def test_a_reference_in_half_floats_matches_the_default_precision(tmp_path):
    fire = nbp.presets.fire()
    fire.replace(precision=16).render().save(reference := tmp_path / "fire.png")
    nbp.testing.assert_matches(fire.render(), reference)
    assert nbp.compare(fire.render(), reference).tolerance == 10
    assert nbp.compare(nbp.load(reference).render(), reference).tolerance == 1


def test_the_stored_schema_is_fresh():
    advice = "Run scripts/generate"
    assert schema.STORED.read_text() == schema.schema(), advice
    jsonschema.Draft202012Validator.check_schema(VALIDATOR.schema)


def test_a_file_can_name_exactly_the_public_classes():
    public = {name: getattr(nbp, name) for name in nbp.__all__ if name != "Effect"}
    declared = {
        name for name, kind in public.items() if isinstance(kind, type) and issubclass(kind, HasProperties)
    }
    assert declared <= set(registry.kinds())
    assert all(getattr(nbp, name) is kind for name, kind in registry.kinds().items())


@pytest.mark.parametrize(
    "wrong",
    [{"lifetme": 1}, {"count": -1}, {"loop": 3}, {"texture": "a.png"}, {"on_death": {"$type": "Cone"}}],
)
def test_the_schema_and_the_reader_both_refuse(wrong, load):
    assert VALIDATOR.is_valid(document())
    assert not VALIDATOR.is_valid(document(**wrong))
    with pytest.raises(ValueError, match=r"effect\.json: effect\.layers\[0\]"):
        load(document(**wrong))


def restyled(value, key=str, number=lambda number: number):
    if isinstance(value, dict):
        free = ("parameters", "images")  # Their keys are the user's own names.
        return {key(k): v if k in free else restyled(v, key, number) for k, v in value.items()}
    if isinstance(value, list):
        return [restyled(item, key, number) for item in value]
    return number(value) if isinstance(value, int | float) else value


TEXT = json.dumps(GOOD, indent=1)
AS_PEOPLE_SAVE = {
    "byte-order mark": TEXT.encode("utf-8-sig"),
    "UTF-16": TEXT.encode("utf-16"),
    "UTF-16, big end first": b"\xfe\xff" + TEXT.encode("utf-16-be"),
    "CRLF and a blank line": ("\n" + TEXT).replace("\n", "\r\n").encode(),
    "sorted keys": json.dumps(GOOD, sort_keys=True).encode(),
    "upper-case keys": restyled(GOOD, key=str.upper),
    "integers as floats": restyled(GOOD, number=lambda n: float(n) if type(n) is int else n),
    "numbers as strings": restyled(GOOD, number=json.dumps),
    "whole floats as integers": restyled(
        GOOD, number=lambda n: int(n) if str(n).endswith(".0") and str(n) != "-0.0" else n
    ),
}


@pytest.mark.parametrize("style", AS_PEOPLE_SAVE)
def test_a_file_saved_another_way_is_the_same_effect(style, load):
    assert writer.dumps(load(AS_PEOPLE_SAVE[style], "EFFECT.JSON")) == writer.dumps(load(GOOD))


def test_a_file_written_by_hand_needs_only_what_differs(load):
    (emitter,) = load(
        document(size=[4, 9], lifetime=[1, 2, 3], color=["red", "blue"], position=[1, 2])
    ).layers
    assert (emitter.count, emitter.size, emitter.position) == (3, nbp.Uniform(4, 9), (1, 2, 0))
    assert emitter.lifetime.tolist() == [1, 2, 3]
    assert emitter.color == nbp.Uniform((1, 0, 0, 1), (0, 0, 1, 1))


def claiming(side):
    """A tiny PNG, in base64, whose header claims this size."""
    file = io.BytesIO()
    Image.new("RGBA", (1, 1)).save(file, "PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + file.getvalue()[24:29]
    png = file.getvalue()[:12] + header + struct.pack(">I", zlib.crc32(header)) + file.getvalue()[33:]
    return base64.b64encode(png).decode()


def array(**fields):
    return document(size={"$type": "array", **fields})


DAMAGED = {
    "cut short": TEXT[:900].encode(),
    "not JSON": b"\x89PNG\xff\xfe",
    "not an effect file": [1, 2],
    "format version 4, and this notebook-particles reads up to version 3": {**GOOD, "version": 4, "new": 1},
    "version must be a number": {**GOOD, "version": "one"},
    "effect must be an object": {**GOOD, "effect": []},
    "nested too deeply": b"[" * 200_000,
    "'size' twice": json.dumps(document(size=1, SIZE=2)).encode(),
    "'count' twice": json.dumps(document(count=1, size=2)).replace("size", "count").encode(),
    "unknown key 'lifetme'. Did you mean 'lifetime'": document(lifetme=1),
    "unknown .type 'Popen'": document(size={"$type": "Popen"}),
    "must be finite": document(size=float("nan")),
    "count must be at most": document(count=10**11),
    "dtype must be one of": array(dtype="object", values=[1]),
    "not even rows": array(values=[[1], [1, 2]]),
    "rows of uint8": array(dtype="uint8", values=[1.5]),
    "rows of float64": array(values=["x" * 100_000, *[1] * 10_000]),
    "do not make float32 of shape": array(dtype="float32", shape=[10**7, 4], base64="AAAA"),
    "not in the file's images": document(texture={"$type": "image", "name": "gone"}),
    "cannot name another file": document(texture={"$type": "SpriteSheet", "image": "sheet.png"}),
    "not a PNG": {**GOOD, "images": {"a": "AAAA"}},
    "5,000 x 5,000": {**GOOD, "images": {"a": claiming(5000)}},
    "inflate to 1,600 MiB": {**GOOD, "images": {str(i): claiming(2048) for i in range(100)}},
}


@pytest.mark.parametrize("cause", DAMAGED)
def test_a_damaged_file_is_refused_cheaply_with_the_cause(cause, load):
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match=rf"effect\.json: .*{cause}"):
            load(DAMAGED[cause])
        assert tracemalloc.get_traced_memory()[1] < 20e6
    finally:
        tracemalloc.stop()


def test_no_property_can_make_the_reader_open_a_file(tmp_path):
    bait, opened = str(tmp_path / "bait.png"), []
    Image.new("RGB", (4, 4)).save(bait)
    sys.addaudithook(lambda event, args: event == "open" and str(args[0]) == bait and opened.append(args))
    for name, kind in registry.kinds().items():
        for key in kind.properties:
            for value in (bait, [bait], [[bait]], {"$type": "text", "lines": [bait]}):
                with pytest.raises(ValueError, match="effect"):
                    reader.loads(json.dumps(document(loop={"$type": name, key: value})).encode())
    assert not opened
    nbp.Emitter(texture=bait)
    assert opened


def places(value, path=()):
    items = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, item in items:
        yield (*path, key)
        yield from places(item, (*path, key))


def at(value, path):
    return at(value[path[0]], path[1:]) if path else value


WHOLE = [json.loads(path.read_text()) for path in sorted(SAMPLES.glob("*/*.json"))]
PLACES = st.sampled_from(list(places(WHOLE))[1:]).filter(lambda path: len(path) > 1)
JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(["$type", "a"]), inner),
    max_leaves=4,
)


@settings(max_examples=250)
@given(PLACES, JUNK | PLACES.map(lambda path: at(WHOLE, path)))
def test_a_mutated_file_gives_an_effect_or_our_own_error(tmp_path_factory, place, value):
    mutated, path = copy.deepcopy(WHOLE), tmp_path_factory.getbasetemp() / "mutated.json"
    at(mutated, place[:-1])[place[-1]] = value
    path.write_text(json.dumps(mutated[place[0]]))
    try:
        assert isinstance(nbp.load(path), nbp.Effect)
    except ValueError as error:
        assert str(error)

"""Effects going back into a game."""

import base64
import gzip
import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import notebook_particles as nbp

from .builders import BUSY, ORBITS, PLAIN, Folder, embedded, flat, image_bytes, reader, same_effect, saved

PIXELS = np.random.default_rng(1).integers(0, 256, (12, 8, 4), dtype=np.uint8)


FILES = {
    "gravity": BUSY,
    "radius": ORBITS,
    "lives below zero": {"maxParticles": 123, "particleLifespan": 0.2, "particleLifespanVariance": 2.2},
    "finite": {"maxParticles": 100, "particleLifespan": 3, "duration": 1},
    "burst": {
        "maxParticles": 809,
        "particleLifespan": 0.01,
        "particleLifespanVariance": 1.1,
        "duration": 0.01,
    },
    "pool fills": {
        "maxParticles": 237,
        "particleLifespan": 0.1,
        "particleLifespanVariance": 1,
        "duration": 2,
    },
}


@pytest.mark.parametrize("case", FILES)
def test_an_imported_file_is_written_with_the_same_numbers_and_image(folder, suffix, case):
    effect = folder.load(suffix, **FILES[case], textureImageData=embedded(image_bytes(PIXELS, "TIFF")))
    effect.camera.update(height=77, eye=(5, 9, 300))  # Looking around must not change the effect.
    value = reader(saved(folder, effect, suffix))
    numbers = {key: v for key, v in (PLAIN | FILES[case]).items() if not isinstance(v, str)}
    assert {key: float(value(key)) for key in numbers} == numbers
    image = Image.open(io.BytesIO(gzip.decompress(base64.b64decode(value("textureImageData")))))
    assert (image.format, value("textureFileName")[-4:]) == ("PNG", ".png")
    assert np.array_equal(image, PIXELS)


def test_a_pex_has_its_image_beside_it_and_spares_a_picture_of_the_same_name(folder):
    (folder.path / "saved.png").write_bytes(b"a rendered frame")
    value = reader(saved(folder, folder.load(".pex", textureImageData=embedded(image_bytes(PIXELS))), ".pex"))
    assert np.array_equal(Image.open(folder.path / value("textureFileName")), PIXELS)
    assert (folder.path / "saved.png").read_bytes() == b"a rendered frame"


@pytest.mark.parametrize(
    "keys",
    [
        {"finishParticleSize": -1, "startParticleSizeVariance": 5},
        {**ORBITS, "minRadius": -1},
        {**BUSY, "yCoordFlipped": -1},
        {"rotationIsDir": True, "speed": 9, "rotationStart": 20, "rotationEnd": 50},
    ],
)
def test_cocos_special_values_survive(folder, keys):
    effect = folder.load(".plist", **keys)
    assert same_effect(nbp.load(saved(folder, effect, ".plist")), effect)


@pytest.fixture(scope="module")
def shared_folder(tmp_path_factory):
    return Folder(tmp_path_factory.mktemp("round"))


TYPED = st.integers(0, 40_000).map(lambda hundredths: hundredths / 100)


@given(
    st.sampled_from([".plist", ".pex"]),
    st.sampled_from([BUSY, BUSY | ORBITS]),
    st.dictionaries(st.sampled_from([k for k, v in (BUSY | ORBITS).items() if isinstance(v, float)]), TYPED),
    st.sampled_from([-1, -1, 0, 0.3, 5]),
)
def test_any_imported_file_round_trips(shared_folder, suffix, keys, changes, duration):
    effect = shared_folder.load(suffix, **keys | changes, duration=duration)
    assert same_effect(nbp.load(saved(shared_folder, effect, suffix)), effect)


@pytest.mark.parametrize("keys", [BUSY, ORBITS])
def test_converting_negates_what_the_flipped_y_axis_needs(folder, keys):
    value = reader(
        saved(
            folder,
            folder.load(".plist", **keys | {"blendFuncSource": 1, "blendFuncDestination": 771}),
            ".pex",
        )
    )
    assert float(value("angle")) == 360 - keys["angle"]
    for key in keys.keys() & {"gravityy", "tangentialAcceleration", "rotatePerSecond"}:
        assert float(value(key)) == -keys[key]
    for key in keys.keys() & {"gravityx", "radialAcceleration", "rotationEnd", "angleVariance"}:
        assert float(value(key)) == keys[key]


def test_converting_warns_where_the_other_engine_fades_differently(folder):
    with pytest.warns(UserWarning, match="Starling fades particles sooner"):
        value = reader(saved(folder, folder.load(".plist", **BUSY), ".pex"))
    assert (value("blendFuncSource"), value("blendFuncDestination")) == ("770", "1")


def test_world_units_become_pixels_through_the_camera(folder):
    emitter = nbp.Emitter(
        count=300,
        position=(0.5, 0, -1),
        velocity=nbp.Cone(speed=(1, 2), angle=12, flat=True),
        acceleration=(0, -1),
        lifetime=(1, 3),
        size=(4, 10),
    )
    # 2 units away, a right angle takes in 4 units; they fill 400 pixels.
    value = reader(saved(folder, nbp.Effect(emitter, height=400, camera=nbp.Camera(fov=90)), ".plist"))
    expected = {
        "sourcePositionx": 50,
        "speed": 150,
        "speedVariance": 50,
        "angle": 90,
        "angleVariance": 12,
        "gravityy": -100,
        "startParticleSize": 7,
        "startParticleSizeVariance": 3,
        "finishParticleSize": -1,
        "maxParticles": 200,
        "particleLifespan": 2,
        "particleLifespanVariance": 1,
        "duration": -1,
    }
    assert {key: value(key) for key in expected} == expected


SOFT = np.dstack([flat((255, 180, 90), 32, 16), np.outer(np.hanning(32), np.linspace(0, 255, 16))]).astype(
    "u1"
)
HAND_MADE = {
    "added glow": {"blend": "add", "color": ("orange", 0.6), "fade_time": 2},
    "tall image": {"texture": SOFT, "rotation": 20, "spin": 45},
    "reshaped": {"texture": SOFT, "aspect": 2, "color": nbp.OverLife(["white", "blue"])},
    "world size": {"texture": "star", "size": nbp.OverLife([1, 0.5], scale=0.5), "size_unit": "world"},
    "orbit": {"velocity": (0, 0), "orbit": nbp.Orbit(nbp.OverLife([0.6, 0.2]), angle=40, rate=170)},
    "swirl": {"force": nbp.Radial(-0.2, 0.3), "acceleration": (0, -0.2)},
    "once": {"loop": False, "period": 1},
}


def assert_same_picture(folder, emitter, suffix):
    effect = nbp.Effect(emitter, width=200, height=200, camera=nbp.Camera.orthographic(2), precision=8)
    loaded = nbp.load(saved(folder, effect, suffix))
    loaded.update(width=200, height=200, camera=nbp.Camera.orthographic(200))
    ours, theirs = (np.asarray(e.render(1.3))[..., :3].astype(float) for e in (effect, loaded))
    assert np.abs(ours - theirs).sum() < 0.06 * ours.sum()


@pytest.mark.parametrize("case", HAND_MADE)
def test_a_hand_made_effect_looks_the_same_in_the_engine(folder, suffix, case):
    emitter = nbp.Emitter(**{"count": 4, "velocity": (0.3, 0.2), "size": 48, **HAND_MADE[case]})
    assert_same_picture(folder, emitter, suffix)


def test_an_aimed_sprite_has_its_quarter_turn_painted_in(folder):
    emitter = nbp.Emitter(count=3, velocity=(0.3, 0.2), size=48, texture=SOFT, aim=True, rotation=-90)
    assert_same_picture(folder, emitter, ".plist")


def test_a_burst_is_one_frame_of_emission(folder):
    value = reader(saved(folder, nbp.Effect(nbp.Emitter(count=90, launch_time=0, loop=False)), ".plist"))
    assert 0 < value("duration") < 1 / 60
    assert value("maxParticles") / value("particleLifespan") / 60 == pytest.approx(90, abs=0.5)


@pytest.mark.parametrize(
    "given",
    [
        {"velocity": nbp.Cone(angle=20)},
        {"velocity": (0, 0, 1)},
        {"position": nbp.Sphere()},
        {"acceleration": ((0, 0), (1, 1))},
        {"force": nbp.Wind()},
        {"force": nbp.Radial(1, center=(1, 0))},
        {"drag": 1},
        {"trail": nbp.Emitter(count=2)},
        {"launch_time": 0},
        {"launch_time": (1, 2), "loop": False},
        {"launch_time": [0] * 9 + [5], "loop": False},
        {"lifetime": nbp.Normal(2, 0.1)},
        {"fade_time": 0.5},
        {"size": nbp.OverLife([1, 5, 1])},
        {"size": list(range(10))},
        {"size": nbp.Uniform(0, 9, clip=(None, 5))},
        {"color": ("red", "blue")},
        {"color": nbp.OverLife([("red", "blue"), "black"])},
        {"rotation": (0, 360)},
        {"spin": 90, "lifetime": (1, 2)},
        {"texture": ["star", "ring"]},
        {"velocity": (1, 0), "orbit": nbp.Orbit()},
    ],
    ids=lambda given: next(iter(given)),
)
def test_what_the_format_cannot_hold_is_refused_by_name(folder, suffix, given):
    with pytest.raises(ValueError, match=rf"cannot hold {next(iter(given))}\. "):
        saved(folder, nbp.Effect(nbp.Emitter(count=10, **given)), suffix)
    assert not list(folder.path.iterdir())


@pytest.mark.parametrize("given", [{"size": (4, 9)}, {"aim": True}, {"count": 20_000}])
def test_a_pex_holds_less_than_a_plist(folder, given):
    effect = nbp.Effect(nbp.Emitter(**given))
    saved(folder, effect, ".plist")
    with pytest.raises(ValueError, match=rf"cannot hold {next(iter(given))}\. "):
        saved(folder, effect, ".pex")


def test_every_refused_property_is_listed_at_once(folder):
    layers = nbp.Emitter(drag=1, fade_time=0.1), nbp.Emitter(stretch=0.1)
    with pytest.raises(ValueError) as refusal:
        saved(folder, nbp.Effect(*layers, bloom=True, camera=nbp.Camera(eye=(1, 1, 1))), ".plist")
    listed = {line.split(":")[0].strip() for line in str(refusal.value).splitlines()[1:]}
    assert listed == {"layers", "bloom", "camera", "drag", "fade_time", "stretch"}


def test_a_name_does_not_stand_in_the_way(folder):
    effect = nbp.Effect(nbp.Emitter(count=7, name="sparks"))
    assert reader(saved(folder, effect, ".plist"))("maxParticles") == 7

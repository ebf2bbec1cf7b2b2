"""An imported effect can be seen, or says why not, and a saved one reopens as it looked."""

import re
import warnings

import numpy as np
import pytest

import notebook_particles as nbp

from .builders import colors, embedded, flat, image_bytes, saved

TINY = {"startParticleSize": 3, "finishParticleSize": 3, "maxParticles": 400}
CLEAR = {"startColorAlpha": 0, "finishColorAlpha": 0}
BLACK = colors("startColor", 0, 0, 0, 1) | colors("finishColor", 0, 0, 0, 1)


def reopened(folder, effect, suffix):
    return nbp.load(saved(folder, effect, suffix))


def test_a_tuned_effect_reopens_with_the_view_that_it_was_saved_with(folder, suffix):
    effect = folder.load(suffix, particleLifespan=10, speed=20, angleVariance=180, sourcePositiony=50)
    effect.layers[0].acceleration = (40, 0)
    effect.update(width=300, height=200, camera=nbp.Camera.orthographic(333.5, target=(70, -90)))
    again = reopened(folder, effect, suffix)
    assert (again.width, again.height, again.camera.height) == (300, 200, 333.5)
    assert again.camera.target == (70, -90, 0)


def test_a_view_in_world_units_reopens_in_pixels(folder, suffix):
    camera = nbp.Camera.orthographic(4, target=(0.5, 1))
    again = reopened(folder, nbp.Effect(nbp.Emitter(), height=400, camera=camera), suffix)
    assert (again.height, again.camera.height, again.camera.target) == (400, 400, (50, 100, 0))


def test_a_saved_view_that_has_lost_the_particles_is_replaced(folder, suffix):
    effect = folder.load(suffix)
    effect.layers[0].position = (5000, 0)
    assert reopened(folder, effect, suffix).camera.target == (5000, 0, 0)


def test_an_impossible_saved_view_is_refused_by_name(folder):
    folder.load(".pex").save(path := folder.path / "a.pex")
    with pytest.raises(ValueError, match=r"notebookParticlesViewHeight.*at least 1"):
        folder.load_bytes("a.pex", re.sub(r'(ViewHeight value=")', r"\1-", path.read_text()))


@pytest.mark.parametrize(
    "keys",
    [
        {"sourcePositionVariancex": 900},
        {"sourcePositionVariancey": 900},
        {"speed": 500, "speedVariance": 500, "angleVariance": 180},
        {"emitterType": 1, "maxRadius": 2000, "minRadius": 2000, "angleVariance": 180},
    ],
)
def test_small_particles_are_not_shrunk_to_fit_a_wide_effect(folder, suffix, keys):
    effect = folder.load(suffix, **TINY, **keys)
    assert effect.camera.height <= effect.height
    assert np.count_nonzero(np.asarray(effect.render())[..., 0] == 255) >= 40  # Ten sprites' middles.


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        (CLEAR, "startColorAlpha and finishColorAlpha are both 0"),
        (CLEAR | {"blendFuncSource": 770, "blendFuncDestination": 1}, "startColorAlpha"),
        ({"startParticleSize": 0, "finishParticleSize": 0}, "startParticleSize"),
        (
            {"textureImageData": embedded(image_bytes(flat((9, 9, 9, 0))))},
            "its texture is wholly transparent",
        ),
        (BLACK | {"blendFuncDestination": 1}, "it is black"),
    ],
)
def test_a_blank_effect_says_why(folder, suffix, keys, cause):
    with pytest.warns(UserWarning, match=f"shows nothing, because {cause}"):
        picture = np.asarray(folder.load(suffix, maxParticles=2, **keys).render()).astype(int)
    assert np.abs(picture - picture[0, 0]).max() <= 16  # Starling's least size is a speck.


@pytest.mark.parametrize(
    "keys",
    [
        CLEAR | {"blendFuncDestination": 1},  # cocos2d-x ignores alpha in this blend.
        CLEAR | {"startColorVarianceAlpha": 0.5},
        BLACK,
        {"startParticleSize": 0},
    ],
)
def test_an_effect_that_shows_loads_without_a_warning(folder, keys):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        effect = folder.load(".plist", **keys)
    picture = np.asarray(effect.render()).astype(int)
    assert np.abs(picture - picture[0, 0]).max() > 100


def test_the_documented_camera_shows_a_pex_with_y_up_as_kivy_does(folder):
    effect = folder.load(".pex", maxParticles=1, speed=50, angle=45)
    x, y, z = effect.camera.eye
    effect.camera.update(eye=(x, y, -z), up=(0, -1, 0))
    early, late = (np.argwhere(np.asarray(effect.render(t))[..., 0]).mean(axis=0) for t in (0.1, 1.9))
    assert np.sign(late - early).tolist() == [-1, 1]  # Up the rows, and to the right.
    assert reopened(folder, effect, ".pex").layers[0].velocity == effect.layers[0].velocity

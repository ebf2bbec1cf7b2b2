"""Effects that ship with cocos2d and Starling."""

from pathlib import Path

import numpy as np
import pytest

import notebook_particles as nbp

pytestmark = pytest.mark.outside_data

DATA = Path(__file__).parents[3] / "../shared/data"
FILES = sorted([*DATA.glob("plist/*/*.plist"), *DATA.glob("pex/*/*.pex")])
DAMAGED = [
    DATA / f"plist/cocos2d-objc/{name}.plist"
    for name in ("BoilingFoam", "BurstPipe", "ExplodingRing", "Phoenix", "SmallSun")
]
WHOLE = [path for path in FILES if path not in DAMAGED]


def label(path):
    return f"{path.parent.name}/{path.name}"


def test_the_samples_are_there():
    assert len(FILES) >= 37


@pytest.mark.parametrize("path", WHOLE, ids=label)
def test_a_sample_shows_loses_no_particle_and_round_trips(path, tmp_path):
    effect = nbp.load(path)
    picture = np.asarray(effect.render()).astype(int)
    assert np.count_nonzero(picture[..., :3].max(axis=2) > 24) > 30
    assert effect.lost() == {}
    for suffix in (path.suffix, ".json"):
        effect.save(tmp_path / f"saved{suffix}")
        assert np.abs(np.asarray(nbp.load(tmp_path / f"saved{suffix}").render()) - picture).max() <= 3


@pytest.mark.parametrize("path", DAMAGED, ids=label)
def test_a_damaged_sample_says_so_and_plays_with_another_texture(path):
    with pytest.raises(ValueError, match=r"embedded texture '.*\.png' is damaged.*texture="):
        nbp.load(path)
    effect = nbp.load(path, texture="glow")
    assert np.asarray(effect.render())[..., :3].max() > 100
    assert effect.lost() == {}


@pytest.mark.parametrize("path", WHOLE, ids=label)
def test_a_tuned_sample_saves_and_keeps_its_view(path, tmp_path):
    effect = nbp.load(path)
    emitter = effect.layers[0]
    emitter.update(loop=False, **{} if emitter.orbit else {"acceleration": (40, 0)})
    effect.save(tmp_path / path.name)
    again = nbp.load(tmp_path / path.name)
    assert (again.playback, again.camera.arguments()) == ("once", effect.camera.arguments())

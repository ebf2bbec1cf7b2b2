"""General features of the model that Designer files depend on, used by hand."""

import numpy as np
import pytest

import notebook_particles as nbp


def lifetimes(count, **others):
    emitter = nbp.Emitter(count=count, lifetime=nbp.Uniform(0, 8, even=True), **others)
    return nbp.Effect(emitter).attributes()


def test_even_draws_cover_the_range_in_every_eight_particles_and_more_only_adds_rows():
    drawn = lifetimes(800, size=nbp.Uniform(0, 1, even=True))
    assert (np.sort(drawn["lifetime"].reshape(-1, 8)).astype(int) == np.arange(8)).all()
    assert abs(np.corrcoef(drawn["lifetime"], drawn["size"])[0, 1]) < 0.1
    assert np.array_equal(lifetimes(13)["lifetime"], drawn["lifetime"][:13])


def test_a_clipped_curve_may_overshoot_but_must_end_up_in_range():
    emitter = nbp.Emitter(count=1, size=nbp.OverLife([10, -10], clip=(0, 8)))
    assert [nbp.Effect(emitter).state(t).size[0] for t in (0, 0.5, 1.5)] == pytest.approx([8, 5, 0])
    with pytest.raises(ValueError, match="at least 0"):
        emitter.size = nbp.OverLife([10, -10], clip=(None, 8))


@pytest.mark.parametrize(("aspect", "shape"), [(2, (20, 40)), (0.25, (40, 10))])
def test_aspect_shortens_one_side(aspect, shape):
    frame = nbp.Effect(nbp.Emitter(count=1, size=40, texture="square", aspect=aspect)).render(0)
    lit = np.asarray(frame)[..., 0] > 127
    assert (lit.any(axis=1).sum(), lit.any(axis=0).sum()) == shape


def test_a_fan_past_180_degrees_is_twice_as_dense_where_it_overlaps():
    emitter = nbp.Emitter(count=6000, velocity=nbp.Cone(angle=270, flat=True))
    assert (nbp.Effect(emitter).attributes()["velocity"][:, 1] < 0).mean() == pytest.approx(2 / 3, abs=0.02)


def test_within_its_softening_a_radial_pull_is_a_spring():
    emitter = nbp.Emitter(count=1, position=(0.5, 0), force=nbp.Radial(-4, softening=1))
    assert nbp.Effect(emitter).state(1).position[0, 0] == pytest.approx(0.5 * np.cos(2), abs=1e-3)

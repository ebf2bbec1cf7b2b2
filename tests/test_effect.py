"""`Effect.to_code` and `Effect.to_html`, and the way that a lone layer leads to an effect."""

import numpy as np
import pytest

import notebook_particles as nbp


@pytest.fixture
def effect():
    sparks = nbp.Emitter(count=20, velocity=nbp.Sphere(radius=1), color="orange")
    return nbp.Effect(sparks, nbp.Cube(size=0.2), width=64, height=48, seed=3)


def test_to_code_rebuilds_the_same_picture(effect):
    scope = {}
    exec(effect.to_code(), scope)
    assert scope["effect"] is not effect
    assert np.array_equal(scope["effect"].render(0.5), effect.render(0.5))


def test_to_html_is_the_page_that_save_writes(effect, tmp_path):
    effect.save(tmp_path / "page.html", title="Sparks & <b>")
    page = effect.to_html(title="Sparks & <b>")
    assert page == (tmp_path / "page.html").read_bytes().decode()
    assert "<h1>Sparks &amp; &lt;b&gt;</h1>" in page


def test_to_html_leaves_the_camera_alone(effect):
    assert effect.to_html().startswith("<!doctype html>")
    assert effect.camera.arguments() == {}


def test_a_layer_points_to_the_effect_for_its_methods():
    with pytest.raises(AttributeError, match=r"Write nbp\.Effect\(emitter\)\.to_code"):
        nbp.Emitter().to_code()

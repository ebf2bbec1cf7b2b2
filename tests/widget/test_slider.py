"""`View.slider`."""

import ipywidgets
import pytest

import notebook_particles as nbp


@pytest.fixture
def view():
    jet = nbp.Emitter(
        name="jet", count=50, velocity=nbp.Cone(2, 20), size=(4, 9), force=nbp.Floor(-1), drag=None
    )
    made = nbp.Effect(jet, bloom=0.5).view()
    yield made
    made.close()


def drag(slider, value):
    slider.set_state({"value": value})


def links(view):
    return [(link["uniforms"], link["offset"]) for link in view.get_state()["_links"]]


@pytest.mark.parametrize(
    ("address", "kind", "value", "read", "linked"),
    [
        ("velocity.speed", "Float", 3.0, lambda jet: jet.velocity.speed, [(["u_velocity_speed"], 0)]),
        ("position.y", "Float", 0.5, lambda jet: jet.position[1], [(["u_position"], 1)]),
        (("position", 2), "Float", 0.5, lambda jet: jet.position[2], [(["u_position"], 2)]),
        (
            "size",
            "FloatRange",
            (2, 30),
            lambda jet: (jet.size.low, jet.size.high),
            [(["u_size_low", "u_size_high"], 0)],
        ),
        ("count", "Int", 70, lambda jet: jet.count, []),
        ("lifetime", "Float", 3.0, lambda jet: jet.lifetime, []),
    ],
)
def test_a_slider_edits_its_value_and_is_linked_to_its_uniform(address, kind, value, read, linked, view):
    jet = view.effect["jet"]
    revision = jet.revision
    slider = view.slider(jet, address)
    assert type(slider) is getattr(ipywidgets, f"{kind}Slider")
    assert (slider.value, jet.revision) == (read(jet), revision)
    drag(slider, value)
    assert read(jet) == value
    assert links(view) == linked


def test_the_effect_and_its_camera_have_sliders_too(view):
    view.slider(view.effect, "bloom.strength").value = 2
    view.slider(view.effect.camera, "fov", min=10, max=90, description="Lens").value = 30
    assert (view.effect.bloom.strength, view.effect.camera.fov) == (2, 30)


def test_a_slider_follows_python_past_its_ends_and_rests_while_its_value_is_gone(view):
    jet, slider = view.effect["jet"], view.slider("jet", "velocity.speed")
    jet.velocity = nbp.Cone(500.123)
    assert slider.value == slider.max == jet.velocity.speed == 500.123
    jet.velocity = (1, 0, 0)
    assert slider.disabled
    jet.velocity = nbp.Cone(1)
    assert (slider.disabled, slider.value) == (False, 1)


def test_a_refused_value_puts_the_slider_back(view):
    slider, sent = view.slider("jet", "lifetime", min=-5), []
    view.send = sent.append
    drag(slider, -1)
    assert slider.value == view.effect["jet"].lifetime == 2
    assert "Emitter.lifetime" in sent[0]["failure"]
    with pytest.raises(ValueError, match=r"Emitter\.lifetime"):
        slider.value = -1


@pytest.mark.parametrize(
    ("address", "message"),
    [
        ("sise", "Did you mean 'size'"),
        ("position", "Choose a part: 'position.0'"),
        ("velocity", "'velocity.speed'"),
        ("drag", "Emitter.drag is None"),
        ("loop", "needs a number"),
    ],
)
def test_an_address_that_no_slider_fits_says_why(address, message, view):
    with pytest.raises(ValueError, match=message):
        view.slider("jet", address)


def test_a_layer_of_another_effect_is_refused(view):
    with pytest.raises(ValueError, match="one of its layers"):
        view.slider(nbp.Emitter(), "size")

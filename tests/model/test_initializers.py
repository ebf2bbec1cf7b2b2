import numpy as np
import pytest

from notebook_particles import Effect, Emitter
from notebook_particles.model.layers import initializers


def test_a_function_gives_each_particle_its_properties():
    emitter = Emitter.from_function(
        lambda i, rng: {"position": (i, 0), "color": ["red", (0, 0, 255)][i % 2]}, 3, size=5
    )
    values = Effect(emitter).attributes()
    assert values["position"].tolist() == [[0, 0, 0], [1, 0, 0], [2, 0, 0]]
    assert values["color"].tolist() == [[1, 0, 0, 1], [0, 0, 1, 1], [1, 0, 0, 1]]
    assert values["size"].tolist() == [5, 5, 5]


def test_the_function_draws_from_one_seeded_generator():
    emitter = Emitter.from_function(lambda i, rng: {"size": rng.random()}, 5, seed=3)
    assert emitter.size == pytest.approx(np.random.default_rng(3).random(5))


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda i, rng: {"size": 1 / (i - 7) ** 2}, "particle 7 raised ZeroDivisionError"),
        (lambda i, rng: {"sise": 1}, "'sise'.*Did you mean 'size'"),
        (lambda i, rng: {"size": 1} if i != 4 else {}, "particle 4 lacks the key 'size'"),
        (lambda i, rng: {"size": 1} if i != 4 else {"size": 1, "drag": 1}, "particle 4 has the key 'drag'"),
        (lambda i, rng: {"size": 5 - i}, "size of particle 6"),
        (lambda i, rng: {"velocity": i}, "velocity of particle 0"),
        (lambda i, rng: None, "particle 0 must be a dict"),
        (lambda i, rng: {"spin": 1}, "spin.*keyword"),
    ],
)
def test_a_function_at_fault_is_told_where(function, message):
    with pytest.raises((RuntimeError, TypeError, ValueError), match=message):
        Emitter.from_function(function, 10, spin=3)


def test_three_numbers_for_three_particles_are_not_taken_for_one_vector():
    with pytest.raises(ValueError, match="particle 0"):
        Emitter.from_function(lambda i, rng: {"position": i}, 3)


def test_only_long_runs_show_progress(monkeypatch, capsys):
    Emitter.from_function(lambda i, rng: {"size": i}, 50)
    assert not capsys.readouterr().err
    monkeypatch.setattr(initializers, "_PATIENCE", 0)
    assert Emitter.from_function(lambda i, rng: {"size": i}, 50).size.tolist() == list(range(50))
    assert "/50" in capsys.readouterr().err


def test_particles_take_the_place_and_colour_of_an_images_pixels():
    image = np.zeros((2, 4, 4), np.uint8)
    image[0, 0], image[1, 3] = (255, 0, 0, 255), (0, 0, 255, 255)
    emitter = Emitter.from_image(image, 100, height=2)
    is_red = emitter.color[:, 0] == 1
    assert is_red.sum() == 50
    assert (np.floor(emitter.position[is_red, :2]) == (-2, 0)).all()
    assert (np.floor(emitter.position[~is_red, :2]) == (1, -1)).all()

import numpy as np
import pytest

import notebook_particles as nbp
from notebook_particles.compile import compile_scene
from tests.canvas import box, on_paper, one, pixels, red


def ball(*overlays, **properties):
    """Invisible, on the parabola x = 40 t - 40, y = 60 t - 30 t²."""
    motion = {"position": (-40, 0), "velocity": (40, 60), "acceleration": (0, -60), "size": 0}
    return one(**{**motion, "overlays": overlays, **properties})


def lit_points(picture):
    rows, columns = np.nonzero(picture > 127)
    return columns + 0.5 - 50, 50 - (rows + 0.5)


@pytest.mark.parametrize(
    ("t", "whole", "end"), [(0.5, False, -20), (1.5, False, 20), (9, False, 40), (0, True, 40)]
)
def test_a_path_is_the_parabola_so_far(t, whole, end):
    x, y = lit_points(red(on_paper(ball(nbp.Paths(width=2, whole=whole))), t))
    age = (x + 40) / 40
    assert (np.abs(y - (60 * age - 30 * age**2)) / np.hypot(1, 1.5 - 1.5 * age)).max() < 1.1
    assert (x.min(), x.max()) == pytest.approx((-40, end), abs=1)
    assert len(set(x)) >= end + 40


@pytest.mark.parametrize("segments", [7, 1000])
def test_a_see_through_path_has_no_beads_where_its_pieces_meet(segments):
    path = nbp.Paths(color=("white", 0.5), width=2, segments=segments)
    row = red(on_paper(ball(path, velocity=(40, 0), acceleration=(0, 0))), 3)[50, 10:90]
    assert np.abs(row - 127.5).max() < 2


def test_a_loop_shows_each_path_once_until_the_next_launch():
    effect = on_paper(ball(nbp.Paths(color=("white", 0.5), width=4, segments=1), loop=True, period=3))
    assert red(effect, 2.9)[50, 50] == red(effect, 3e6 + 2.9)[50, 50] == pytest.approx(127.5, abs=0.5)
    assert not red(effect, 3).any()


def test_only_the_chosen_particles_are_followed_in_their_own_colours():
    starts, colors = [(0, 30), (0, 0), (0, -30)], ["red", "lime", "blue"]
    emitter = one(
        count=3, position=starts, velocity=(20, 0), color=colors, size=0, overlays=nbp.Paths([0, 2], width=4)
    )
    assert pixels(on_paper(emitter), 1)[[20, 50, 80], 60, :3].tolist() == [
        [255, 0, 0],
        [0, 0, 0],
        [0, 0, 255],
    ]


def test_a_childs_path_starts_where_its_parent_died():
    child = nbp.Emitter(count=1, velocity=(0, -20), size=0, overlays=nbp.Paths(width=2))
    assert box(red(on_paper(ball(lifetime=1, on_death=child)), 2) > 127) == (49, 20, 51, 40)


@pytest.mark.parametrize(
    ("of", "motion", "t", "vector"),
    [
        ("velocity", {"velocity": (0, 90), "acceleration": (0, -30)}, 1, (0, 60)),
        ("acceleration", {"acceleration": (0, -60)}, 0, (0, -60)),
        ("acceleration", {"velocity": (40, 0), "drag": 2}, 0.2, (-80 * np.exp(-0.4), 0)),
        ("acceleration", {"position": (15, 0), "force": "-4.0 * p"}, np.pi / 2, (60, 0)),
        # A millisecond before it bounces.
        (
            "acceleration",
            {"position": (0, 30), "acceleration": (0, -60), "force": nbp.Floor()},
            0.999,
            (0, -60),
        ),
    ],
)
def test_an_arrow_runs_from_the_particle_to_its_scaled_vector(of, motion, t, vector):
    effect = on_paper(one(size=0, overlays=nbp.Arrows(of, scale=0.5, color="white"), **motion), side=240)
    start = effect.state(t).position[0, :2]
    rows, columns = np.nonzero(red(effect, t) > 10)
    offsets = np.stack([columns + 0.5 - 120, 120 - rows - 0.5], axis=1) - start
    along = offsets @ vector / np.hypot(*vector)
    assert (along.min(), along.max()) == pytest.approx((-0.7, np.hypot(*vector) / 2), abs=1.2)
    assert np.count_nonzero(along > along.max() - 12) > 1.5 * np.count_nonzero(along < 12), "It has no head."


def test_ghosts_lie_at_equal_steps_of_time():
    dropped = one(position=(0, 40), acceleration=(0, -32), size=2, overlays=nbp.Strobe(0.5, opacity=0.4))
    column = red(on_paper(dropped), 1.75)[:, 50]
    assert np.flatnonzero(column == 102).tolist() == [9, 10, 13, 14, 25, 26, 45, 46]
    assert np.flatnonzero(column == 255).tolist() == [58, 59]


def test_a_grid_has_a_line_at_each_multiple_of_its_step():
    picture = red(on_paper(nbp.Grid(low=(-25, -20), high=(45, 20), step=20, color="white", width=2)))
    assert np.flatnonzero(picture[40] == 255).tolist() == [29, 30, 49, 50, 69, 70, 89, 90]
    assert np.flatnonzero(picture[:, 40] == 255).tolist() == [29, 30, 49, 50, 69, 70]


def test_axes_cross_at_the_origin_and_are_numbered_below():
    axes = nbp.Axes(low=(-20, 0), high=(40, 30), step=20, color="white", width=2, labels=False)
    bare = red(effect := on_paper(axes))
    assert (bare[49:51, 30:80] == 255).all() and (bare[30:50, 49:51] == 255).all() and not bare[56:].any()
    axes.labels = True
    written = red(effect)[56:70].any(axis=0)
    assert written[[30, 68, 72, 88, 92]].all() and not written[[10, 55, 80]].any()


def test_a_line_that_passes_behind_the_camera_is_cut_there():
    floor = nbp.Grid(low=(-9, -0.5, -9), high=(9, -0.5, 9), step=1, color="white")
    picture = red(nbp.Effect(floor, width=101, height=100))
    assert not picture[:50].any() and (picture[56:, 50] > 200).all()


def test_a_solid_hides_lines_and_so_do_particles_that_write_depth():
    grid = nbp.Grid(high=(40, 40), step=20, color="red", width=4)
    clear = one(position=(0, 0, 5), size=20, color="transparent")
    assert red(on_paper(grid, nbp.Cube(size=10, base_color="blue")))[50, 50] == 0
    assert red(on_paper(grid, clear))[50, 50] == 255
    assert red(on_paper(grid, clear.replace(depth_write=True, color="blue", texture="disc")))[50, 50] == 0
    assert red(on_paper(grid, clear.replace(depth_write=True), order="layers"))[50, 50] == 0


def test_overlays_cost_the_same_at_any_count_and_their_sliders_upload_nothing():
    def blobs(effect):
        return compile_scene(effect).blobs

    emitter = nbp.Emitter(count=50_000, velocity=nbp.Cone())
    plain = blobs(effect := nbp.Effect(emitter))
    emitter.overlays = [nbp.Paths(), nbp.Arrows(), nbp.Strobe()]
    drawn = blobs(effect)
    assert sum(len(blob.data) for key, blob in drawn.items() if key not in plain) < 80_000
    emitter.update(overlays=[nbp.Paths(width=3), nbp.Arrows(scale=1), nbp.Strobe(0.05)], velocity=nbp.Cone(2))
    assert blobs(effect).keys() == drawn.keys()


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: nbp.Emitter(count=3, overlays=nbp.Paths(3)), "follows particle 3"),
        (lambda: nbp.Emitter(lifetime=9, overlays=nbp.Strobe(0.001)), "Lengthen its interval"),
        (lambda: nbp.Emitter(overlays=nbp.Axes()), "That is a layer"),
        (lambda: nbp.Effect(nbp.Paths()), r"Emitter\(overlays="),
        (lambda: nbp.Paths([0.5]), "Paths.particles"),
        (lambda: nbp.Arrows("speed"), "Arrows.of"),
        (lambda: nbp.Axes(low=(1, 1), high=(0, 2)), "Axes.high"),
        (lambda: nbp.Axes(step=1e-5), "Axes.step"),
        (lambda: nbp.Grid(high=(1, 0)), "Grid.high"),
    ],
)
def test_bad_input_fails_where_it_is_typed(make, words):
    with pytest.raises((TypeError, ValueError), match=words):
        make()

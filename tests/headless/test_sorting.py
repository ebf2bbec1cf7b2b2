"""Depth order."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import notebook_particles as nbp
from notebook_particles import Effect, Emitter
from notebook_particles.headless.sorting import order, plan
from notebook_particles.inspection.stats import read_stats
from tests.painting import EYES, discs, in_two_layers, layer, painted, seen_from, share_within_two_levels

RED, BLUE = [255, 0, 0], [0, 0, 255]
FRONT, BEHIND = (0, 0, 3), (0, 0, -3)


def disc(z, color, **changes):
    return layer((0, 0, z), color, count=1, **changes)


def middle(effect, t=0.5):
    return np.asarray(effect.render(t))[effect.height // 2, effect.width // 2, :3].tolist()


def unsorted(effect, t=0.5):
    return np.asarray(effect.replace(order="layers").render(t))


@pytest.fixture
def sorts(monkeypatch):
    """An item for each time that depths were measured and sorted."""
    made = []
    monkeypatch.setattr(plan, "depth_order", lambda *args: made.append(1) or order.depth_order(*args))
    return made


@pytest.mark.parametrize("eye", EYES)
def test_2000_discs_in_two_layers_match_a_painter(eye):
    effect, expected = in_two_layers(*discs(2000), eye), painted(*discs(2000), eye)
    assert share_within_two_levels(effect.render(1), expected) >= 0.995
    assert share_within_two_levels(unsorted(effect), expected) < 0.9


def test_quads_with_their_own_launch_order_match_a_painter():
    launches = np.random.default_rng(1).uniform(0, 1, 50)
    effect = in_two_layers(*discs(100), EYES[1], size=70, launch_time=launches)
    assert share_within_two_levels(effect.render(2), painted(*discs(100), EYES[1], size=70)) >= 0.995


def test_slabs_take_few_calls_and_stay_close_to_a_painter():
    effect = in_two_layers(*discs(8000), EYES[1], size=6)
    assert read_stats(effect, 1).draw_calls <= 256
    assert share_within_two_levels(effect.render(1), painted(*discs(8000), EYES[1], size=6)) >= 0.97


@pytest.mark.parametrize(("eye", "nearest"), [(FRONT, RED), (BEHIND, BLUE)])
class TestTheNearestShows:
    def test_among_children(self, eye, nearest):
        shed = Emitter(count=1, position=(0, 0, -1), color="blue", texture="disc", lifetime=9)
        assert middle(seen_from(eye, disc(0, "red", lifetime=1, trail=shed, loop=False)), 0.9) == nearest

    def test_among_the_generations_of_a_loop_that_is_integrated(self, eye, nearest):
        ageing = nbp.OverLife(["red", "red", "blue", "blue"], at=[0, 0.4, 0.6, 1])
        stream = disc(0, ageing, velocity=(0, 0, -0.5), lifetime=2, period=1, force=nbp.Wind(strength=1e-4))
        assert middle(seen_from(eye, stream), 7.5) == nearest

    def test_where_an_edited_shader_puts_it(self, eye, nearest):
        effect = seen_from(eye, disc(-1, "red"), disc(0, "blue"))
        moved = effect.shaders[0].vertex.replace("vec4(p.position, 1.0)", "vec4(-p.position, 1.0)")
        effect.layers[0].shader = nbp.ShaderEdit(vertex=moved)
        assert middle(effect) == nearest

    def test_among_ribbons_and_sprites_that_lie_in_a_plane(self, eye, nearest):
        ribbon = nbp.Ribbon(seconds=2, width=20, color="red", texture="square")
        flying = layer((-1, 0, 0.5), "red", count=1, velocity=(1, 0, 0), trail=ribbon)
        assert middle(seen_from(eye, flying, disc(0, "blue", facing=(0, 1, 1))), 1.5) == nearest

    def test_when_it_writes_depth(self, eye, nearest):
        assert middle(seen_from(eye, disc(1, "red"), disc(0, "blue", depth_write=True))) == nearest

    def test_from_a_spinning_camera(self, eye, nearest):
        effect = seen_from(np.negative(eye), disc(1, "red"), disc(0, "blue"), disc(2, "lime", visible=False))
        effect.camera.spin = 180
        assert middle(effect, 1) == nearest


def test_light_is_added_in_front_of_smoke_and_hidden_behind_it():
    layers = disc(1, "red", blend="add"), disc(0, "blue")
    assert [middle(seen_from(eye, *layers)) for eye in (FRONT, BEHIND)] == [[255, 0, 255], BLUE]


def test_a_tilted_plane_seen_head_on_keeps_launch_order_beside_other_depths():
    places, colors = discs(600)
    normal = np.array([2.0, 1.0, 2.0]) / 3
    sheet = layer(places - np.outer(places @ normal, normal), colors)
    for others in [], [layer([-normal], "red", size=200)]:
        effect = seen_from(3 * normal, *others, sheet)
        assert (np.asarray(effect.render(0.5)) == unsorted(effect)).all()


def test_axes_keep_their_place_before_or_after_the_particles():
    grid = nbp.Grid(color="red", width=6)
    cloud = disc(1, "blue"), disc(-1, "lime")
    assert middle(seen_from(FRONT, grid, *cloud)) == BLUE
    assert middle(seen_from(FRONT, cloud[0], grid, cloud[1])) == RED


SPRAY = {"count": 200, "velocity": nbp.Cone(), "color": nbp.OverLife(["red", "blue"])}
FAN = SPRAY | {"velocity": nbp.Cone(flat=True), "position": (0, 0, 0.2)}


@pytest.mark.parametrize(
    ("properties", "eye", "needed"),
    [
        (SPRAY, FRONT, True),
        (SPRAY | {"blend": "add"}, FRONT, False),
        (SPRAY | {"color": "teal", "fade_time": 1}, FRONT, False),
        (SPRAY | {"color": "teal", "intensity": (1, 2)}, FRONT, True),
        (SPRAY | {"color": "teal", "texture": "smoke"}, FRONT, True),
        (FAN, BEHIND, False),
        (FAN | {"force": [nbp.Floor(), nbp.Wind()], "on_death": Emitter(count=1)}, FRONT, False),
        (FAN, (0.1, 0, 3), True),
        (FAN | {"force": nbp.Attractor()}, FRONT, True),
        (FAN | {"on_death": Emitter(count=1, velocity=(0, 0, 1))}, FRONT, True),
    ],
)
def test_the_work_is_skipped_just_where_order_cannot_matter(properties, eye, needed, sorts):
    seen_from(eye, Emitter(**properties)).render(1)
    assert bool(sorts) == needed


def test_a_busy_loop_takes_few_calls():
    assert 50 < read_stats(seen_from(FRONT, Emitter(**SPRAY | {"count": 3000})), 1).draw_calls <= 256


def test_two_layers_of_one_colour_each_are_sorted():
    assert middle(Effect(disc(0.2, "red"), disc(-0.5, "blue"))) == RED


@given(st.lists(st.lists(st.integers(-1, 40), max_size=9), min_size=1, max_size=4), st.data())
def test_calls_draw_each_sprite_once_and_no_blended_one_out_of_turn(groups, data):
    additive = [data.draw(st.booleans()) for _ in groups]
    steps, sizes = (
        4099 * np.array([step for group in groups for step in group], np.int32),
        list(map(len, groups)),
    )
    result = order.depth_order(steps, sizes, list(range(len(groups))), additive)
    if result is None:
        assert len(set(steps[steps >= 0])) <= 1
        return
    group_of = np.repeat(range(len(groups)), sizes)
    queues = [iter(result.sprites[group_of[result.sprites] == group]) for group in range(len(groups))]
    drawn = [next(queues[group]) for group, count in result.calls for _ in range(count)]
    expected = sorted(np.flatnonzero(steps >= 0), key=lambda sprite: steps[sprite])
    assert sorted(drawn) == sorted(expected)
    for place, sprite in enumerate(expected):
        if not additive[group_of[sprite]]:
            assert drawn[place] == sprite and set(drawn[:place]) == set(expected[:place])

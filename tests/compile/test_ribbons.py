import pickle

import numpy as np
import pytest

import notebook_particles as nbp
from notebook_particles import OverLife, Ribbon
from notebook_particles.compile import compile_scene
from tests.canvas import box, on_paper, one, pixels, red


def flying(*ribbons, **properties):
    """Invisible, along x = 40 t - 40."""
    return one(**{"position": (-40, 0), "velocity": (40, 0), "size": 0, "trail": ribbons, **properties})


def centres(picture):
    """The x of each lit column, and the y of its centre of light."""
    columns, half = np.flatnonzero(picture.any(axis=0))[3:-3], len(picture) / 2
    rows = (np.arange(len(picture)) + 0.5) @ picture[:, columns] / picture[:, columns].sum(axis=0)
    return columns + 0.5 - half, half - rows


def test_the_centre_line_is_the_projected_parabola():
    ball = one(position=(-1, -0.5, 0.5), velocity=(1, 2, -1), acceleration=(0, -2, 0), size=0)
    ball.trail = Ribbon(1.5, 3, "white")
    effect = nbp.Effect(ball, width=400, height=400, camera=nbp.Camera(eye=(0, 0, 3), fov=60))
    age = np.linspace(0.3, 1.8, 500)
    scale = 200 / np.tan(np.radians(30)) / (2.5 + age)
    across, up = (age - 1) * scale, (2 * age - age**2 - 0.5) * scale
    x, y = centres(red(effect, 1.8))
    assert np.abs(y - np.interp(x, across, up)).max() < 0.5
    assert (x[0] - 3, x[-1] + 3) == pytest.approx(across[[0, -1]], abs=1.5)


def test_it_follows_a_force_at_any_age():
    spring = flying(Ribbon(1.5, 2, "white"), position=(-1240, 0), velocity=(40, 40), lifetime=40)
    spring.force = lambda p, v, t: p * np.array([0, -4, 0])
    x, y = centres(red(on_paper(spring), 32))
    assert len(x) > 50 and np.abs(y - 20 * np.sin(2 * (x + 1240) / 40)).max() < 0.5


@pytest.mark.parametrize("t", [1.9, 1.93, 1.96])
def test_it_cuts_no_corner_at_a_bounce_and_blends_once(t):
    ball = flying(Ribbon(2, 2, ("white", 0.5), segments=6), position=(-40, 30), velocity=(40, -60))
    ball.force = nbp.Floor(-30, bounce=1, friction=0)
    picture = red(on_paper(ball), t)
    x, y = centres(picture)
    assert np.abs(y - (1.5 * np.abs(x) - 30)).max() < 0.5
    assert picture.max() == pytest.approx(127.5, abs=1)


def test_a_see_through_ring_has_neither_gaps_nor_beads_and_soft_edges():
    circling = one(orbit=nbp.Orbit(35, 0, 180), size=0, trail=Ribbon(1.5, 9, ("white", 0.5), segments=64))
    picture = red(on_paper(circling), 1.75)
    y, x = 49.5 - np.mgrid[:100, :100]
    angle, away = np.degrees(np.arctan2(y, -x)) % 360, np.abs(np.hypot(x, y) - 35)
    expected = 127.5 * np.clip(5 - away, 0, 1)
    assert np.abs(picture - expected)[(angle > 48) & (angle < 312)].max() < 5
    assert not picture[(angle < 42) | (angle > 318)].any()


def test_width_and_colour_run_from_head_to_tail():
    ribbon = Ribbon(2, OverLife([20, 0]), OverLife(["red", "blue"]))
    picture = pixels(on_paper(flying(ribbon, lifetime=3)), 2)
    along = (40 - (np.arange(20, 88) - 49.5)) / 80
    assert picture[:, 20:88, :3].sum(axis=(0, 2)) / 255 == pytest.approx(20 * (1 - along), abs=0.1)
    assert picture[50, 30:88, 2] == pytest.approx(255 * along[10:], abs=2)


def test_by_default_it_takes_half_each_particles_size_and_its_colour_and_tapers_and_fades():
    pair = flying(Ribbon(2), count=2, position=[(-40, 20), (-40, -20)], size=[8, 16], color=["red", "lime"])
    light = pixels(on_paper(pair.replace(lifetime=3)), 2)[:, 49:51, :3].sum(axis=(0, 1)) / 510
    assert light == pytest.approx([4 * 0.5 * 0.5, 8 * 0.5 * 0.5, 0], abs=0.05)


def test_a_texture_has_its_right_edge_at_the_head_whatever_the_emitters_is():
    quarters = np.array([[(255, 0, 0), (0, 255, 0)], [(0, 0, 255), (255, 255, 0)]], np.uint8)
    emitter = flying(Ribbon(2, 20, "white", quarters), lifetime=3, texture=np.eye(30), filter="nearest")
    assert (pixels(on_paper(emitter), 2)[np.ix_([48, 51], [48, 51])][..., :3] == quarters).all()


@pytest.mark.parametrize(
    "death", [{"lifetime": 1.5}, {"force": nbp.Plane((20, 0, 0), (-1, 0, 0)), "die_on_hit": True}]
)
def test_it_drains_away_after_its_particle_dies(death):
    effect = on_paper(flying(Ribbon(1, 4, "white"), **death))
    assert box(red(effect, 1.75) > 127) == (40, 48, 70, 52)
    assert box(red(effect, 2.25) > 127) == (60, 48, 70, 52)
    assert not red(effect, 2.51).any()


def test_a_stream_skips_only_the_ribbons_that_are_gone():
    places = [(-40, y) for y in range(-45, 50, 3)]
    times = np.random.default_rng(0).permutation(32) / 8
    stream = flying(Ribbon(1, 1, "white"), count=32, position=places, launch_time=times, lifetime=0.5)
    rows = np.flatnonzero(red(on_paper(stream.replace(loop=True, period=4)), 4e5 + 0.56).max(axis=1) > 60)
    assert set(rows[::2]) == {94 - 3 * i for i in np.flatnonzero((0.56 - times) % 4 < 1.5)}


def test_children_have_ribbons_and_hiding_hides_them():
    spark = nbp.Emitter(count=1, velocity=(0, 20), size=0, trail=Ribbon(5, 4, "white"))
    effect = on_paper(flying(force=nbp.Floor(-45), lifetime=1, on_death=spark))
    assert box(red(effect, 2) > 127) == (48, 30, 52, 50)
    spark.visible = False
    assert not red(effect, 2).any()


def test_it_follows_an_edited_shader_that_leaves_the_velocity_alone():
    emitter = flying(Ribbon(1, 2, "white"))
    effect = on_paper(emitter)
    drawlist = compile_scene(effect)
    text = drawlist.blobs[drawlist.parts["draw:0"]["vertex"]].text
    edit = "particle.position.y += 30.0 * particle.age;\n    draw_sprite(particle);"
    emitter.shader = nbp.ShaderEdit(vertex=text.replace("draw_sprite(particle);", edit))
    x, y = centres(red(effect, 1.5))
    assert len(x) > 30 and np.abs(y - 0.75 * (x + 40)).max() < 0.5


@pytest.mark.parametrize("view", ["wireframe", "uv", "overdraw", "bounds"])
def test_debug_views_show_it(view):
    picture = pixels(on_paper(flying(Ribbon(1, 10, "white")), debug=view), 1.5)
    assert (picture[45, 35:65] != picture[30, 35:65]).any(axis=1).all()


def test_ribbons_and_meshes_survive_files_code_and_pickle(tmp_path):
    trail = [Ribbon(1, OverLife([(4, 8), 0]), texture="glow"), nbp.Emitter(count=3), Ribbon(0.3, segments=5)]
    mesh = nbp.Mesh(np.eye(3), colors=np.eye(3), cull=False, filter="nearest")
    effect = on_paper(flying(*trail, size=20, spin=90, texture="glow", mesh=mesh))
    effect.save(tmp_path / "effect.json")
    scope = {}
    exec(effect.to_code(), scope)
    for copy in (nbp.load(tmp_path / "effect.json"), scope["effect"], pickle.loads(pickle.dumps(effect))):
        assert (pixels(copy, 1.2) == pixels(effect, 1.2)).all() and red(copy, 1.2).any()


def test_too_many_segments_are_refused():
    with pytest.raises(ValueError, match="200,000 ribbons make 3,200,000 segments"):
        nbp.Emitter(count=200, on_death=nbp.Emitter(trail=Ribbon()))


def test_an_effect_that_plays_once_lasts_until_its_ribbons_have_drained():
    assert nbp.Effect(flying(Ribbon(1), lifetime=1.5, launch_time=0, loop=False)).duration == 2.5

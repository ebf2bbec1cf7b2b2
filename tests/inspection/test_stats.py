import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from notebook_particles import Blend, Cube, Effect, Emitter
from notebook_particles.inspection.stats import read_stats
from tests.canvas import on_paper, one, pixels, red


def work(counts):
    return counts.drawn_as, counts.draw_calls, counts.vertices, counts.primitives


def test_a_cube_is_36_indices_or_six_strips_of_four():
    assert work(read_stats(Effect(Cube()), 0)) == ("triangles", 1, 36, 12)
    assert work(read_stats(Effect(Cube(primitive="strip")), 0)) == ("6 strips", 6, 24, 12)


@pytest.mark.parametrize("primitive", ["triangles", "strip"])
def test_a_cube_face_on_has_a_fragment_for_each_pixel_of_its_area(primitive):
    full, half = (read_stats(on_paper(Cube(size=size, primitive=primitive)), 0) for size in (80, 40))
    assert (full.fragments, half.fragments, full.overdraw) == (6400, 1600, 1)


@given(st.tuples(*[st.integers(-180, 180)] * 3))
def test_a_culled_cube_shades_each_lit_pixel_once(rotation):
    effect = Effect(Cube(rotation=rotation), width=64, height=64)
    stats = read_stats(effect, 0)
    assert stats.fragments == stats.pixels == np.count_nonzero(red(effect))


def test_fragments_behind_a_solid_do_not_count_whatever_the_layer_order():
    hidden, shown = (one(count=5, position=(0, 0, z), size=10) for z in (-30, 30))
    stats = read_stats(on_paper(hidden, shown, Cube(size=40)), 0.5)
    assert [layer.name for layer in stats.layers] == ["0 Emitter", "1 Emitter", "2 Cube"]
    behind, before, cube = stats.layers
    assert (behind.vertices, behind.fragments, behind.overdraw) == (5, 0, 0)
    assert before.overdraw == 5 and 10**2 <= before.pixels <= 12**2
    assert (stats.fragments, stats.pixels) == (1600 + before.fragments, cube.pixels)
    assert (stats.draw_calls, stats.vertices, stats.primitives) == (3, 46, 22)


@pytest.mark.parametrize(("size", "expected"), [(10, ("points", 1, 7, 7)), (90, ("quads", 1, 42, 14))])
def test_a_sprite_is_a_point_or_two_triangles(size, expected):
    assert work(read_stats(on_paper(one(count=7, size=size)), 0.5)) == expected


def test_children_count_with_their_layer_and_nothing_is_drawn_after_the_end():
    effect = on_paper(one(count=2, lifetime=1, on_death=Emitter(count=3, lifetime=1)))
    assert [read_stats(effect, t).layers[0].vertices for t in (0.5, 1.5, 9)] == [2, 6, 0]


def test_a_fragment_counts_even_if_it_is_invisible():
    for look in {"color": (0, 0, 0, 0)}, {"blend": Blend("zero", "one")}:
        assert read_stats(on_paper(one(size=20, **look)), 0.5).pixels >= 400


def test_bytes_are_those_of_the_buffers_and_shared_ones_count_once():
    effect = Effect(Cube(), Cube(np.ones((8, 8))))
    stats = read_stats(effect, 0)
    assert stats.buffer_bytes == stats.layers[0].buffer_bytes == 24 * (3 + 2 + 3) * 4 + 36 * 4
    assert stats.layers[0].texture_bytes == 0 and stats.layers[1].texture_bytes >= 8 * 8 * 4


def test_it_shows_as_a_table():
    stats = read_stats(on_paper(Cube(size=40, primitive="strip")), 0)
    assert (
        "<td>0 Cube</td><td>6 strips</td><td>6</td><td>24</td><td>12</td><td>1,600</td>"
        in stats._repr_html_()
    )
    assert repr(stats).splitlines()[-1].split()[:7] == ["total", "6", "strips", "6", "24", "12", "1600"]


def test_an_empty_effect_does_no_work():
    stats = read_stats(Effect(Emitter(count=0)))
    assert (stats.draw_calls, stats.fragments, stats.overdraw) == (0, 0, 0) and read_stats(
        Effect()
    ).layers == ()


def test_counting_ignores_bloom_and_debug_views_and_leaves_the_picture_alone():
    effect = on_paper(Cube(size=40), one(size=30, position=(20, 0, -30)))
    picture, plain = pixels(effect), read_stats(effect, 0.5)
    assert (pixels(effect) == picture).all()
    effect.update(bloom=True, debug="wireframe")
    assert read_stats(effect, 0.5) == plain

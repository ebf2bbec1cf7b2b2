"""Per-particle values and colours, in the forms that people hold them."""

import array
import sys
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import notebook_particles as nbp

SIZES = [3, 1, 2]
POINTS = [[1, 2, 3], [4, 5, 6], [7, 8, 9]]
PRIMARIES = [[1, 0, 0, 1], [0, 1, 0, 1], [0, 0, 1, 1]]


def drawn(name, value):
    return nbp.Effect(nbp.Emitter(**{name: value})).attributes()[name]


def kind(value):
    return f"{type(value).__name__}-{getattr(value, 'dtype', '')}"


@pytest.mark.parametrize(
    "sizes",
    [
        SIZES,
        [Decimal(3), np.float16(1), 2.0],
        array.array("i", SIZES),
        *(np.array(SIZES, dtype) for dtype in ("u1", "i8", "f2", ">f8", np.longdouble, object)),
        np.array([2, 0, 1, 0, 3])[::-2],
        np.array([[3], [1], [2]]),
        np.ma.array(SIZES),
        pd.Series(SIZES, index=[2, 0, 1]),
        *(pd.Series(SIZES, dtype=dtype) for dtype in ("Int64", "Float32", "category")),
        pd.Index(SIZES),
        pd.DataFrame({"size": SIZES}),
    ],
    ids=kind,
)
def test_a_number_for_each_particle_may_come_in_any_container(sizes):
    assert drawn("size", sizes).tolist() == SIZES


@pytest.mark.parametrize(
    "points",
    [
        POINTS,
        [tuple(row) for row in POINTS],
        list(np.array(POINTS)),
        np.asfortranarray(POINTS, ">i2"),
        pd.DataFrame(POINTS, columns=list("xyz")).astype({"x": "Int64", "y": float}),
        pd.Series(POINTS),
    ],
    ids=kind,
)
def test_so_may_a_vector(points):
    assert drawn("position", points).tolist() == POINTS


@given(
    st.lists(st.integers(0, 127), min_size=1, max_size=9),
    st.sampled_from("bBhHiIqQefd"),
    st.sampled_from("<>"),
)
def test_dtype_and_byte_order_never_change_a_value(values, code, order):
    assert drawn("size", np.array(values, order + code)).tolist() == values


@pytest.mark.parametrize("dtype", ["timedelta64[ms]", "timedelta64[ns]"])
def test_durations_are_not_taken_for_bare_numbers(dtype):
    with pytest.raises(TypeError, match=r"launch_time.*total_seconds"):
        nbp.Emitter(launch_time=pd.Series([1, 2], dtype=dtype))


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"size": [1, float("nan")]}, "finite.* nan at index 1"),
        ({"size": pd.Series([1, None], dtype="Int64")}, "nan at index 1|gaps"),
        ({"size": [1, None]}, "nan at index 1|gaps"),
        ({"size": np.ma.array([1, 2], mask=[0, 1])}, "masked"),
        ({"size": pd.Series(["1", "2"])}, "needs a number"),
        ({"size": np.array([1j])}, "needs a number"),
        ({"size": (1, 2, 3)}, "a tuple is a range"),
        ({"size": [4, 9], "count": 5}, r"write a tuple: size=\(4, 9\)"),
        ({"position": [[1, 2, 3], [1, 2]]}, "uneven rows"),
        ({"position": np.zeros((3, 10))}, r"\(n, 3\)"),
        ({"color": (255.0, 128.0, 0.0)}, "Floats run from 0 to 1"),
        ({"color": (255, 127.5, 0, 0.5)}, "Floats run from 0 to 1"),
        ({"color": (300, 0, 0)}, "0 to 255, got 300"),
        ({"color": "ornage"}, "Did you mean 'orange'"),
        ({"color": "ff8800"}, "Did you mean '#ff8800'"),
        ({"color": "tab:nothing"}, "not a colour"),
        ({"color": pd.Series(["red", None, "blue"])}, "no colour at index 1"),
        ({"color": np.linspace(0, 1, 10)}, "colormap"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_doubtful_value_is_refused_with_its_cause(given, message):
    with pytest.raises((ValueError, TypeError), match=rf"Emitter\.{next(iter(given))}.*({message})"):
        nbp.Emitter(**given)


@pytest.mark.parametrize(
    ("color", "expected"),
    [
        ("RebeccaPurple", (102, 51, 153, 255)),
        (" red ", (255, 0, 0, 255)),
        ("#F80", (255, 136, 0, 255)),
        ("#ff880033", (255, 136, 0, 51)),
        ("rgb(255, 136, 0)", (255, 136, 0, 255)),
        ("rgba(255, 136, 0, 0.2)", (255, 136, 0, 51)),
        ("RGBA(255, 136, 0, 1)", (255, 136, 0, 255)),
        ("hsl(120, 100%, 50%)", (0, 255, 0, 255)),
        ("hsla(120, 100%, 50%, 0.2)", (0, 255, 0, 51)),
        ("transparent", (0, 0, 0, 0)),
        ("tab:orange", (255, 127, 14, 255)),
        ("C0", (31, 119, 180, 255)),
        (("red", 0.2), (255, 0, 0, 51)),
        ((1, 0.2, 0), (255, 51, 0, 255)),
        ((1, 1, 0), (255, 255, 0, 255)),
        ([255, 1, 0], (255, 1, 0, 255)),
        (np.array([1, 1, 0], np.uint8), (1, 1, 0, 255)),
        (pd.Series({"r": 1, "g": 0.2, "b": 0}), (255, 51, 0, 255)),
    ],
    ids=str,
)
def test_a_colour_may_be_named_or_numbered(color, expected):
    assert 255 * drawn("color", color)[0] == pytest.approx(expected, abs=1e-3)


NAMES = ["red", "lime", "#00f"]


@pytest.mark.parametrize(
    "colors",
    [
        NAMES,
        np.array(NAMES),
        pd.Series(NAMES, index=[5, 3, 1]),
        pd.Series(NAMES, dtype="category"),
        pd.DataFrame({"color": NAMES}),
        ["red", (0, 255, 0), (0, 0, 1.0, 1)],
        np.eye(3),
        np.eye(3, dtype=np.uint8) * 255,
        pd.DataFrame(np.eye(3, dtype=int) * 255, columns=list("rgb")),
    ],
    ids=kind,
)
def test_a_colour_for_each_particle_may_come_in_any_container(colors):
    assert drawn("color", colors).tolist() == PRIMARIES


def test_a_matplotlib_name_says_so_where_it_is_not_installed(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    with pytest.raises(ValueError, match="Matplotlib's, which is not installed"):
        nbp.Emitter(color="C0")

"""Each lesson is run here, in this process, and its exercises are answered."""

import functools
from pathlib import Path

import ipywidgets
import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pytest

import notebook_particles as nbp
from notebook_particles.exercises import check

LESSONS = Path(__file__).parents[1] / "notebooks" / "lessons"
# The right answer, worked out on paper, then the slips that students make.
ANSWERS = {
    "1_projectiles": {
        "fallen": ["0.5 * 9.8 * 1.5**2", "9.8 * 1.5**2", "9.8 * 1.5"],
        "best_angle": ["45", "40", "'steep'"],
        "distance": [
            "lambda v, a: v**2 * np.sin(np.radians(2 * a)) / 9.8",
            "lambda v, a: v**2 * np.sin(2 * a) / 9.8",
            "40.8",
        ],
        # For a drag of kv / g = 1, the best angle has a sine of 1 / (e - 1).
        "best_in_air": ["np.degrees(np.arcsin(1 / (np.e - 1)))", "45", "28"],
    },
    "2_from_buffer_to_pixel": {
        "total_bytes": ["600 * 8 * 4", "600 * 8 * 32"],
        "opacity": ["'1.0 - age / a_life'", "'1.0 - age / 2.0'", "'1 - age / a_life'", "'age / a_life'"],
        "ribbon": ["(60, 22)", "(60, 40)", "60"],
        "factor": ["9", "3"],
    },
    "3_blending": {
        "over": ["lambda s, a, b: s + (1 - a) * b", "lambda s, a, b: a * s + (1 - a) * b"],
        "greys": ["(128, 64)", "(128, 128)"],
        "seen": ["(0, 0, 255)", "(255, 255, 255)"],
        "orderless": ["'add'", "'alpha'", "'both'"],
    },
    "4_sprite_sheets": {
        "painted_number": ["11", "10"],
        "cell_of": [
            "lambda k, rows, cols: (k // cols, k % cols)",
            "lambda k, rows, cols: (k // cols, k % rows)",
        ],
        "corner": ["(0.5, 0.5)", "(0.5, 0.25)"],
        "share": ["0.25", "0"],
        "fragments": ["10_000", "160_000"],
    },
    "5_your_own_force": {
        "stiffness": ["np.pi**2", "np.pi", "9 * np.pi**2"],
        "my_gravity": [
            "lambda p, v, t: -4 * p / np.linalg.norm(p) ** 3",
            "lambda p, v, t: -4 * p / np.linalg.norm(p) ** 2",
        ],
        "circular_speed": ["2**0.5", "2", "1.35"],
        "order": ["4", "2"],
    },
}


def settings_of(panel):
    return {widget._kwarg: widget.value for widget in panel.kwargs_widgets}


def last_value(source, names):
    statements, _, call = source.rpartition("\ncheck(")
    exec(statements, names)
    return eval(f"check({call}", names)


@pytest.fixture(scope="module", params=ANSWERS)
def lesson(request):
    """Its name, its variables after every cell has run, its checks by answer, and its sliders."""
    plt.switch_backend("agg")
    names, checks, panels = {}, {}, []

    def interact(**sliders):
        def attach(function):
            panel = ipywidgets.interactive(function, **sliders)
            panels.append((function, panel))
            function(**settings_of(panel))

        return attach

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ipywidgets, "interact", interact)
        cells = [
            c for c in nbformat.read(LESSONS / f"{request.param}.ipynb", 4).cells if c.cell_type == "code"
        ]
        for before, cell in zip([None, *cells], cells, strict=False):
            exec(cell.source, names)
            if "check" in cell.metadata.get("tags", ()):
                checks[before.source.split()[0]] = functools.partial(last_value, cell.source)
    yield request.param, names, checks, panels
    plt.close("all")


def test_every_check_takes_the_right_answer_and_no_other(lesson):
    name, names, checks, _ = lesson
    assert checks.keys() == ANSWERS[name].keys()
    for variable, answers in ANSWERS[name].items():
        verdicts = [checks[variable]({**names, variable: eval(text, names)}) for text in ["None", *answers]]
        assert [v.right for v in verdicts] == [None, True] + [False] * (len(answers) - 1), (
            variable,
            verdicts,
        )


def test_every_slider_and_switch_changes_a_picture_at_both_its_ends(lesson):
    _, names, _, panels = lesson
    effects = [value for value in names.values() if isinstance(value, nbp.Effect)]
    assert panels
    for function, panel in panels:
        settings = settings_of(panel)
        for widget in panel.kwargs_widgets:
            ends = getattr(widget, "options", None) or (
                getattr(widget, "min", False),
                getattr(widget, "max", True),
            )
            function(**{**settings, widget._kwarg: ends[0]})
            before = {effect: (effect.revision, effect.copy()) for effect in effects}
            function(**{**settings, widget._kwarg: ends[-1]})
            (moved,) = [effect for effect in effects if effect.revision != before[effect][0]]
            first, last = np.asarray(before[moved][1].render(1.3)), np.asarray(moved.render(1.3))
            # The two ways to list a cube's triangles must look the same.
            assert np.array_equal(first, last) == (widget._kwarg == "primitive"), widget._kwarg
        function(**settings)


def test_a_verdict_keeps_text_as_text_and_survives_any_answer():
    assert "<b>" not in check(1, 2, hint="<b>")._repr_html_()
    for answer in (float("nan"), [1, 2], "1", True, object(), [[1], [1, 2]]):
        assert check(answer, 1).right is False
    assert "ZeroDivisionError" in check(0, 1, measure=lambda x: 1 / x).message
    assert check(" Add", "add") and not check(..., 1)

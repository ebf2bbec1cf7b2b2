"""The lesson and the manual page."""

import json
import re
from pathlib import Path

import pytest
from ipywidgets.widgets.widget import _instances as open_widgets

ROOT = Path(__file__).parents[2]
ANSWERS = {  # Right, then a likely mistake.
    "painted_number": ("11", "10"),
    "cell_of": ("lambda k, rows, cols: (k // cols, k % cols)", "lambda k, rows, cols: (k // cols, k % rows)"),
    "corner": ("(0.5, 0.5)", "(0.5, 0.25)"),
    "share": ("0.25", "0"),
    "fragments": ("10_000", "160_000"),
}


@pytest.fixture
def namespace():
    before = set(open_widgets)
    yield {}
    for key in set(open_widgets) - before:
        if widget := open_widgets.get(key):  # Closing one may have closed others.
            widget.close()


def test_each_exercise_waits_for_an_answer_accepts_the_right_one_and_rejects_a_mistake(namespace):
    cells = json.loads((ROOT / "notebooks/lessons/4_sprite_sheets.ipynb").read_text("utf-8"))["cells"]
    verdicts = {}
    for cell in (cell for cell in cells if cell["cell_type"] == "code"):
        source = "".join(cell["source"])
        if "exercise" not in cell["metadata"].get("tags", ()):
            exec(source, namespace)
            continue
        name = source.partition(" ")[0]
        for answer in ("None", *ANSWERS[name]):
            exec(source.replace("None", answer, 1).replace("check(", "verdict = check("), namespace)
            verdicts.setdefault(name, []).append(namespace["verdict"].right)
    assert verdicts == {name: [None, True, False] for name in ANSWERS}


def test_the_manuals_samples_run():
    page = (ROOT / "docs/sheets-and-meshes.md").read_text("utf-8")
    exec("\n".join(re.findall(r"^```python\n(.*?)^```", page, re.DOTALL | re.MULTILINE)), names := {})
    assert all(layer.fragments for layer in names["effect"].stats(1).layers)

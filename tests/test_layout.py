"""The shape of the source tree, and the types that Python and TypeScript share."""

from collections import Counter
from pathlib import Path
from typing import Annotated, Literal

import pytest

from scripts import drawlist_types

ROOT = Path(__file__).parent.parent


def test_no_folder_holds_more_than_about_15_modules():
    modules = Counter(
        path.parent.relative_to(ROOT).as_posix()
        for top in ("notebook_particles", "js")
        for path in (ROOT / top).rglob("*")
        if path.suffix in (".py", ".ts", ".tsx", ".js", ".glsl", ".vert", ".frag") and path.stem != "__init__"
    )
    assert modules["js/ui"] and modules["notebook_particles/headless"]
    assert {folder: count for folder, count in modules.items() if count > 16} == {}


def test_the_draw_lists_typescript_types_are_fresh():
    assert drawlist_types.FILE.read_text("utf-8") == drawlist_types.module(), "Run scripts/generate."


@pytest.mark.parametrize(
    ("python", "typescript"),
    [
        (dict[str, list[bool]] | None, "Record<string, boolean[]> | null"),
        (list[Literal["a", 1]], '("a" | 1)[]'),
        (Annotated[list[float], "u", "v"], "[u: number, v: number]"),
    ],
)
def test_python_types_are_translated(python, typescript):
    assert drawlist_types.typescript(python) == typescript


def test_a_type_that_json_cannot_hold_is_refused():
    with pytest.raises(TypeError, match="cannot hold"):
        drawlist_types.typescript(list[bytes])

import re
from pathlib import Path

import pytest

from scripts import reference

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize(
    "page",
    [
        "README.md",
        *(
            f"docs/{n}.md"
            for n in (
                "guide",
                "motion",
                "keyframes",
                "recordings",
                "classroom",
                "capture",
                "sheets-and-meshes",
                "widget",
                "data",
            )
        ),
    ],
)
def test_every_sample_runs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    samples = re.findall(r"^```python\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.DOTALL | re.MULTILINE)
    assert samples
    exec("\n".join(samples), {})


def test_the_reference_is_fresh():
    assert reference.PAGE.read_text("utf-8") == reference.page(), "Run scripts/generate."


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []

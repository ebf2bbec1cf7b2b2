"""The HTML listing of a shader."""

from xml.etree import ElementTree

import pytest

import notebook_particles as nbp
from notebook_particles.inspection.highlighting import highlighted


def parsed(glsl):
    return ElementTree.fromstring(highlighted(glsl).replace("<details open", '<details open=""'))


@pytest.mark.parametrize(
    "glsl",
    [
        nbp.presets.fireworks().shaders[2].vertex,
        "\n\nvoid main() {}\n\n",
        "// ---- <b> ---\n/* a\n// ---- Inputs ---\nb */ int i;\n// ---- Empty ---\n",
        "// ---- Inputs ---\n// a\x85b\u2028c\nint i;\n",
    ],
    ids=["generated", "no headings", "odd headings", "not line breaks"],
)
def test_every_line_is_listed_beside_its_own_number(glsl):
    texts = ["".join(pre.itertext()).removesuffix("\n") for pre in parsed(glsl).iter("pre")]
    numbers, lines = ("\n".join(texts[side::2]).split("\n") for side in (0, 1))
    assert list(zip(map(int, numbers), lines, strict=True)) == list(enumerate(glsl.split("\n")[:-1], 1))


def test_a_listing_opens_on_the_physics():
    sections = parsed(nbp.presets.fireworks().shaders[2].vertex).iter("details")
    is_open = {"".join(each[0].itertext()).split()[3]: "open" in each.attrib for each in sections}
    assert [title for title in is_open if not is_open[title]] == [
        "Inputs",
        "Grandparent",
        "Parent",
        "Helpers",
    ]
    assert is_open["Launch"] and is_open["Motion"]

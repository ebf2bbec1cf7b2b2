"""GLSL as HTML for a notebook's output."""

from __future__ import annotations

import html
import itertools

from pygments.lexers.graphics import GLShaderLexer
from pygments.token import Token

from ..glsl.linker import HEADING
from ..glsl.syntax import FOLDED_SECTIONS

# JupyterLab's name for each colour, so that they follow its theme, and one that reads on black and on white.
_COLORS = {
    Token.Comment.Preproc: ("meta", "#b05fd0"),
    Token.Comment: ("comment", "#6a8f8f"),
    Token.Keyword.Type: ("def", "#3f86e0"),
    Token.Keyword: ("keyword", "#2e9a4a"),
    Token.Name.Builtin: ("operator", "#b05fd0"),
    Token.Literal.Number: ("string", "#d0682a"),
}
_BOX = (
    "margin:4px 0;padding:6px 8px 6px 22px;max-height:32em;overflow:auto;line-height:1.35;border-radius:3px;"
    "border:1px solid rgba(128,128,128,0.3)"
)
_TEXT = "margin:0;padding:0;flex:none;white-space:pre;line-height:inherit;background:none;overflow:visible"


def _colored_lines(glsl: str) -> list[str]:
    pieces = []
    for token, text in GLShaderLexer(stripnl=False).get_tokens(glsl):
        color = next((color for kind, color in _COLORS.items() if token[: len(kind)] == kind), None)
        style = color and f"color:var(--jp-mirror-editor-{color[0]}-color,{color[1]})"
        lines = html.escape(text).split("\n")
        pieces.append("\n".join(f'<span style="{style}">{x}</span>' if style and x else x for x in lines))
    return "".join(pieces).split("\n")[:-1]


def highlighted(glsl: str) -> str:
    """The source in colour, with a fold at each heading, beside line numbers that are not copied with it."""
    lines = _colored_lines(glsl)
    gutter = f"{_TEXT};width:{len(str(len(lines)))}ch;opacity:0.45;text-align:right;user-select:none"

    def rows(start: int, stop: int) -> str:
        if start == stop:
            return ""
        numbers = "".join(f"{i + 1}\n" for i in range(start, stop))
        code = "".join(f"{line}\n" for line in lines[start:stop])
        return (
            f'<div style="display:flex;gap:1.2em"><pre style="{gutter}">{numbers}</pre>'
            f'<pre style="{_TEXT}"><span></span>{code}</pre></div>'  # A pre would drop a leading newline.
        )

    titles = {glsl.count("\n", 0, heading.start()): heading[1] for heading in HEADING.finditer(glsl)}
    starts = [*titles, len(lines)]
    sections = "".join(
        f"<details{' open' * (titles[start] not in FOLDED_SECTIONS)}>"
        f'<summary style="cursor:pointer;display:list-item;list-style-position:outside">'
        f"{rows(start, start + 1)}</summary>{rows(start + 1, stop)}</details>"
        for start, stop in itertools.pairwise(starts)
    )
    return f'<div style="{_BOX}">{rows(0, starts[0])}{sections}</div>'


def folded(title: str, content: str, shown: bool = True) -> str:
    return (
        f'<details{" open" * shown} style="width:100%;margin:2px 0">'
        f'<summary style="cursor:pointer">{html.escape(title)}</summary>'
        f'<div style="margin-left:1.2em;display:grid;grid-template-columns:minmax(0,1fr)">{content}</div></details>'
    ).replace("<table>", '<table style="margin-left:0;justify-self:start">')

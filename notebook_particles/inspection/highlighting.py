"""GLSL as HTML for a notebook's output."""

from __future__ import annotations

import html

from pygments.lexers.graphics import GLShaderLexer
from pygments.token import Token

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
    "margin:4px 0;padding:6px 8px;max-height:26em;overflow:auto;line-height:1.35;border-radius:3px;"
    "border:1px solid rgba(128,128,128,0.3);display:flex;gap:1.2em"
)
_TEXT = "margin:0;padding:0;flex:none;white-space:pre;background:none;overflow:visible"


def highlighted(glsl: str) -> str:
    """The source in colour, beside line numbers that are not copied with it."""
    pieces = []
    for token, text in GLShaderLexer(stripnl=False).get_tokens(glsl):
        color = next((color for kind, color in _COLORS.items() if token[: len(kind)] == kind), None)
        style = color and f"color:var(--jp-mirror-editor-{color[0]}-color,{color[1]})"
        pieces.append(f'<span style="{style}">{html.escape(text)}</span>' if style else html.escape(text))
    numbers = "\n".join(map(str, range(1, len(glsl.splitlines()) + 1)))
    return (
        f'<div style="{_BOX}"><pre style="{_TEXT};opacity:0.45;text-align:right;user-select:none">{numbers}</pre>'
        f'<pre style="{_TEXT}"><span></span>{"".join(pieces)}</pre></div>'  # A pre would drop a leading newline.
    )


def folded(title: str, content: str, shown: bool = True) -> str:
    return (
        f'<details{" open" * shown} style="width:100%;margin:2px 0">'
        f'<summary style="cursor:pointer">{html.escape(title)}</summary>'
        f'<div style="margin-left:1.2em;display:grid;grid-template-columns:minmax(0,1fr)">{content}</div></details>'
    ).replace("<table>", '<table style="margin-left:0;justify-self:start">')

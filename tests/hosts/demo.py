"""One notebook, written for each host, and what it must show there."""

import textwrap

import nbformat

from tests.browser.chromium import picture, wait_until
from tests.browser.effects import fountain, square
from tests.browser.pictures import agree, lit

SETUP = """\
from pathlib import Path
from tests.browser.effects import fountain, square
paused, tuned = fountain(), square()
view = paused.view(playing=False, time=1)
view.observe(lambda _: paused.layers[0].update(count=900, texture="smoke", color="gold"), "clicked")
_ = tuned.watch(lambda: Path("size").write_text(repr(tuned.layers[0].size)))"""
CELLS = [SETUP, "fountain()", "view", "tuned.controls()"]
PLAYING, PAUSED, TUNED = range(3)
LOOKS_TAB = '//button[normalize-space()="Looks"]'
SIZE_HANDLE = (
    """//*[contains(@class, "nbp-label")][starts-with(normalize-space(), "size")]/..//*[@role="slider"]"""
)


def write_jupyter(path, cells=CELLS):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
    nbformat.write(notebook, path)


def write_marimo(path, cells=CELLS):
    functions = [f"@app.cell\ndef _():\n{textwrap.indent(cell, '    ')}\n    return\n" for cell in cells]
    path.write_text("\n".join(["import marimo\napp = marimo.App(width='full')\n", *functions]))


def sees(canvas, test):
    def look():
        # A view draws only on screen, and the page may still be growing above it.
        # One whose context the browser took away has no pixels until it draws again.
        drawn = canvas.evaluate(
            "canvas => (canvas.scrollIntoView({ block: 'center' }), canvas.toDataURL() !== 'data:,')"
        )
        return drawn and test(picture(canvas))

    wait_until(look)


def sees_motion(canvas):
    sees(canvas, lambda pixels: lit(pixels).mean() > 0.05)
    first = picture(canvas)
    sees(canvas, lambda pixels: lit(pixels).any() and not agree(pixels, first))


def sees_render(canvas, effect, t=1):
    expected = effect.render(t)
    sees(canvas, lambda pixels: agree(pixels, expected))


def check_live(canvas, press, grow, folder):
    """Check the notebook with a kernel. `canvas` finds one by number, and `grow` moves the size slider up."""
    sees_motion(canvas(PLAYING))

    sees_render(canvas(PAUSED), fountain())
    press(canvas(PAUSED))
    sees_render(canvas(PAUSED), fountain(count=900, texture="smoke", color="gold"))

    sees_render(canvas(TUNED), square())
    grow()

    def size():
        return float(((folder / "size").exists() and (folder / "size").read_text()) or 20)

    wait_until(lambda: size() > 25)
    sees(canvas(TUNED), lambda pixels: agree(pixels, square(size=size()).render(1)))

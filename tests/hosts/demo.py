"""One notebook, written for each host, and what it must show there."""

import functools
import textwrap
import time

import nbformat

import notebook_particles as nbp
from tests.browser.chromium import drag, picture, wait_until
from tests.browser.effects import fountain, square
from tests.browser.pictures import agree, lit

SETUP = """\
import sys
from pathlib import Path
# IPython 7 puts a package of its own named "tests" on the path.
sys.path[:] = [folder for folder in sys.path if Path(folder).name != "extensions"]
from tests.browser.effects import fountain, square
paused, tuned = fountain(), square()
view = paused.view(playing=False, time=1)
view.observe(lambda _: paused.layers[0].update(count=900, texture="smoke", color="gold"), "clicked")
_ = tuned.watch(lambda: Path("size").write_text(repr(tuned.layers[0].size)))"""
CELLS = [SETUP, "fountain()", "view", "tuned.controls()"]
PLAYING, PAUSED, TUNED = range(3)
LOOKS_TAB = '//button[normalize-space()="Looks"]'
SIZE_HANDLE = '//*[@role="slider"][@aria-label="size"]'


def write_jupyter(path, cells=CELLS):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
    nbformat.write(notebook, path)


def write_marimo(path, cells=CELLS):
    functions = [f"@app.cell\ndef _():\n{textwrap.indent(cell, '    ')}\n    return\n" for cell in cells]
    path.write_text("\n".join(["import marimo\napp = marimo.App(width='full')\n", *functions]))


def sees(canvas, test, sync=lambda: None):
    def look():
        sync()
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


def sees_render(canvas, effect, t=1, sync=lambda: None):
    expected = effect.render(t)
    sees(canvas, lambda pixels: agree(pixels, expected), sync)


def size_in_python(folder):
    return float(((folder / "size").exists() and (folder / "size").read_text()) or 20)


def check_live(canvas, press, grow, folder, sync=lambda: None):
    """Check the notebook with a kernel. `canvas` finds one by number, and `grow` moves the size slider up.

    `sync` is for a host whose messages do not move by themselves.
    """
    sees_motion(canvas(PLAYING))

    sees_render(canvas(PAUSED), fountain())
    press(canvas(PAUSED))
    sees_render(canvas(PAUSED), fountain(count=900, texture="smoke", color="gold"), sync=sync)

    sees_render(canvas(TUNED), square())
    grow()

    size = functools.partial(size_in_python, folder)
    wait_until(lambda: size() > 25, between=lambda: (sync(), time.sleep(0.02)))
    sees(canvas(TUNED), lambda pixels: agree(pixels, square(size=size()).render(1)), sync)


def check_panel(page, folder, sync=lambda: None):
    """Check the notebook in Playwright, and the same gestures in its panel whatever the host."""
    panel, canvas = page.locator(".nbp-panel"), page.locator(".nbp-viewer canvas").nth

    def until(condition):
        wait_until(condition, between=lambda: (sync(), time.sleep(0.02)))

    def grow():
        panel.get_by_role("tab", name="Looks").click()
        handle = panel.get_by_role("slider", name="size", exact=True)
        handle.scroll_into_view_if_needed()
        drag(page, handle, 70, 0)

    check_live(canvas, lambda picture: picture.click(), grow, folder, sync)

    panel.get_by_role("button", name="Undo").click()
    until(lambda: size_in_python(folder) == 20)
    sees_render(canvas(TUNED), square(), sync=sync)
    number = panel.get_by_role("textbox", name="size", exact=True)
    number.fill("")
    number.press_sequentially("48\n")
    until(lambda: size_in_python(folder) == 48)
    sees_render(canvas(TUNED), square(size=48), sync=sync)

    # A file comes from the kernel as a message with a buffer.
    downloads = []
    page.on("download", lambda download: downloads.append(download))
    panel.get_by_role("button", name="File").click()
    page.get_by_text("Effect file (.json)").click()
    until(lambda: page.evaluate("true") and downloads)
    downloads[0].save_as(folder / "saved.json")
    assert nbp.load(folder / "saved.json").layers[0].size == 48

    panel.get_by_role("button", name="Add a layer").click()
    page.get_by_role("menuitem", name="fire", exact=True).click()
    until(lambda: panel.locator(".nbp-branch", has_text="embers").count())
    sees(canvas(TUNED), lambda pixels: lit(pixels).sum() > 2 * 48 * 48, sync)
    assert not page.locator(".nbp-kernel:visible").count()

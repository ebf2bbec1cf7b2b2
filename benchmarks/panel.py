"""From running a cell in JupyterLab to a usable panel, against the view alone. The target is 1.5x."""

import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.chromium import launch
from tests.browser.jupyterlab import Lab

from .timing import table

SETUP = """import notebook_particles as nbp
def effect():
    return nbp.Effect(*(
        nbp.Emitter(count=100, position=(i / 100 - 1, 0, 0), velocity=nbp.Cone(speed=(0.5, 1))) for i in range({layers})
    ))"""
# Each cell, and what is on the page once it can be used.
CELLS = {"effect().view()": "", "effect().controls()": ".nbp-thumb"}

OPEN = """async ([index, control]) => {
    const { content, model } = jupyterapp.shell.currentWidget;
    const frame = () => new Promise(requestAnimationFrame);
    for (const cell of model.cells) cell.outputs.clear();
    await frame();
    content.activeCellIndex = index;
    const start = performance.now();
    const done = jupyterapp.commands.execute("notebook:run-cell");
    // A canvas is 300 pixels wide until it gets its first picture.
    const drawn = () => document.querySelector(".nbp-viewer canvas")?.width > 300;
    while (!drawn() || (control && !document.querySelector(control))) await frame();
    await frame();
    const taken = performance.now() - start;
    await done;
    return taken;
}"""


def measure(lab, layers, turns):
    notebook = lab.open(SETUP.format(layers=layers), *CELLS)
    notebook.run(0)
    times = [[] for _ in CELLS]
    for _ in range(turns + 1):  # The first turn warms up.
        for index, (taken, control) in enumerate(zip(times, CELLS.values(), strict=True), start=1):
            taken.append(float(notebook.page.evaluate(OPEN, [index, control])))
    lab.clear()
    view, panel = (statistics.median(taken[1:]) for taken in times)
    return layers, view, panel, panel / view


def main(sizes=(1, 200), turns=5):
    with (
        sync_playwright() as playwright,
        launch(playwright) as browser,
        tempfile.TemporaryDirectory() as folder,
    ):
        lab = Lab(browser, Path(folder))
        try:
            head = ["Layers", "View (ms)", "Controls (ms)", "Ratio"]
            table("Opening the controls", head, (measure(lab, layers, turns) for layers in sizes))
        finally:
            lab.stop()


if __name__ == "__main__":
    main()

"""Renders the pictures in the README and the guide: ``python -m scripts.media``."""

import math
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from notebook_particles import presets
from tests.browser.chromium import launch, pass_frames
from tests.browser.jupyterlab import Lab

MEDIA = Path(__file__).parent.parent / "docs" / "media"
CONTROLS = """import notebook_particles as nbp
controls = nbp.presets.fire().controls()
controls.view.playing, controls.view.time = False, 1
controls"""


def animation():
    effect = presets.fireworks()
    first, *rest = (
        f.to_pillow().convert("RGB")
        for f in effect.frames(i / 25 for i in range(round(25 * effect.duration)))
    )
    # Effect.save keeps every pixel, which is too much for a page that should load at once.
    first.save(MEDIA / "fireworks.webp", save_all=True, append_images=rest, duration=40, quality=55)


def contact_sheet():
    moments = {"missile": 2.25}
    columns, width, height = 6, 256, 192
    sheet = Image.new("RGB", (columns * width, math.ceil(len(presets.__all__) / columns) * height))
    for i, name in enumerate(presets.__all__):
        picture = getattr(presets, name)().render(moments.get(name)).to_pillow()
        sheet.paste(picture.resize((width, height)), (i % columns * width, i // columns * height))
    sheet.save(MEDIA / "presets.jpg", quality=90)


def screenshot():
    with (
        sync_playwright() as playwright,
        launch(playwright) as browser,
        tempfile.TemporaryDirectory() as folder,
    ):
        lab = Lab(browser, Path(folder))
        try:
            notebook = lab.open(CONTROLS, viewport={"width": 1300, "height": 1000})
            notebook.run(0)
            notebook.page.locator(".nbp-row").first.wait_for()
            notebook.page.get_by_role("tab", name="Looks").click()
            notebook.page.mouse.move(0, 0)
            notebook.page.wait_for_timeout(2000)
            pass_frames(notebook.page)
            notebook.page.locator(".nbp-controls").screenshot(path=MEDIA / "controls.png")
        finally:
            lab.stop()


if __name__ == "__main__":
    animation()
    contact_sheet()
    screenshot()

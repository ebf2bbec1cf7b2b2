"""The system's Chromium, and what tests ask of a page in it."""

import base64
import io
import shutil
import time
from pathlib import Path

import numpy as np
from PIL import Image

HERE = Path(__file__).parent
PATIENCE = 60
FLAGS = [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-domain-reliability",
    "--no-pings",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def launch(playwright, *flags):
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if path is None:
        raise RuntimeError("The browser tests need chromium on the PATH. scripts/test installs it.")
    return playwright.chromium.launch(executable_path=path, args=[*FLAGS, *flags])


def new_page(browser, **options):
    """A page in a context of its own, with spy.js in it."""
    context = browser.new_context(**{"viewport": {"width": 1000, "height": 800}, **options})
    context.set_default_timeout(PATIENCE * 1000)
    context.add_init_script(path=HERE / "spy.js")
    return context.new_page()


def collect_errors(page):
    """A list that gains the page's uncaught errors and GL errors."""
    errors = []
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on("console", lambda message: "INVALID_" in message.text and errors.append(message.text))
    return errors


def picture(canvas):
    """What a canvas locator shows, as (height, width, 4) uint8 with straight alpha."""
    png = base64.b64decode(canvas.evaluate("canvas => canvas.toDataURL()").partition(",")[2])
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGBA"))


def pass_frames(page, count=5):
    page.evaluate("async count => { while (count--) await new Promise(requestAnimationFrame) }", count)


def wait_until(condition, between=lambda: time.sleep(0.02)):
    """Return the first true result of `condition`."""
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "The condition never came true."
        between()
    return result


def drag(page, locator, dx, dy, start=(0.5, 0.5)):
    """Drag by CSS pixels, from a fraction of the locator's width and height."""
    box = locator.bounding_box()
    x, y = box["x"] + start[0] * box["width"], box["y"] + start[1] * box["height"]
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + dx, y + dy, steps=4)
    page.mouse.up()

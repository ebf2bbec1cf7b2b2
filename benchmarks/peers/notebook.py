"""An entrant in a real JupyterLab, with probe.js watching the page."""

import base64
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.browser.chromium import launch, wait_until
from tests.browser.jupyterlab import Lab, Notebook

from .page import Page
from .report import ROOT, check_picture, picture_path

IMPORTS = """import sys, time
sys.path.insert(0, {root!r})
start = time.perf_counter()
from benchmarks.peers.widgets import {name} as entrant
import_ms = 1000 * (time.perf_counter() - start)"""


READY = """globalThis.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === "idle"
    && !document.querySelector("#jupyterlab-splash")"""


class UnwatchedLab(Lab):
    def tab(self, name):
        page = Page(
            self.browser, f"{self.url}doc/workspaces/{Path(name).stem}/tree/{name}?token={self.token}"
        )
        wait_until(lambda: page.run(READY))
        return Notebook(page, name)


@contextmanager
def jupyterlab(playwright):
    # Painting JupyterLab itself on a software GPU would hold up the entrants' drawing, and swamp it.
    with launch(playwright, "--disable-gpu-compositing") as browser, tempfile.TemporaryDirectory() as folder:
        lab = UnwatchedLab(browser, Path(folder))
        try:
            yield lab
        finally:
            lab.stop()


class Trial:
    """A fresh page and kernel that have imported an entrant. The next cell calls its function `verb`."""

    def __init__(self, lab, name, verb, count):
        self._name, self._count = name, count
        self._notebook = lab.open(IMPORTS.format(root=str(ROOT), name=name), f"entrant.{verb}({count})")
        self._page = self._notebook.page
        self._page.run(Path(__file__).with_name("probe.js").read_text())
        self._notebook.run(0)
        self.import_ms = self._notebook.evaluate("import_ms")

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        if failure:
            print(f"{self._name} failed at {self._count:,}:", self._notebook.outputs(1), file=sys.stderr)
        self._page.run("jupyterapp.serviceManager.sessions.shutdownAll()")
        self._page.close()

    def probe(self, method, *arguments):
        return self._page.evaluate("([method, args]) => probe[method](...args)", [method, arguments])

    def run_cell(self):
        """Milliseconds to its picture."""
        return self.probe("runCell", 1)

    def save_picture(self, row):
        """Save the very pixels that last stopped the clock."""
        path = picture_path(row, self._name, self._count)
        path.write_bytes(base64.b64decode(self.probe("png").partition(",")[2]))
        check_picture(path)

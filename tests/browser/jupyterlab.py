"""A real JupyterLab server of the tests' own, and notebooks open in it."""

import ast
import json
import os
import secrets
import subprocess
import sys
import uuid
from contextlib import suppress

import nbformat

from .chromium import new_page, wait_until

SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "docmanager-extension/plugin": {"autosave": False},
}

EVALUATE = """async ([code, expression]) => {
    const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
    const request = { code, silent: true, user_expressions: { value: expression } };
    const { content } = await kernel.requestExecute(request).done;
    return content.status === "ok" ? content.user_expressions.value : content;
}"""


class Lab:
    def __init__(self, browser, folder):
        self.browser, self.root = browser, folder / "notebooks"
        self.root.mkdir()
        self.token = secrets.token_hex(16)
        self.log = folder / "server.log"
        self._notebooks = []
        for plugin, values in SETTINGS.items():
            path = folder / "settings/@jupyterlab" / f"{plugin}.jupyterlab-settings"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(values))
        folders = {
            "JUPYTER_CONFIG_DIR": "config",
            "JUPYTER_DATA_DIR": "data",
            "JUPYTER_RUNTIME_DIR": "runtime",
            "JUPYTERLAB_SETTINGS_DIR": "settings",
            "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
            "IPYTHONDIR": "ipython",
        }
        options = [
            "--no-browser",
            "--allow-root",
            "--ip=127.0.0.1",
            "--port=0",
            "--expose-app-in-browser",
            "--LabApp.extension_manager=readonly",
            f"--IdentityProvider.token={self.token}",
            f"--ServerApp.root_dir={self.root}",
        ]
        with self.log.open("w") as log:
            self._server = subprocess.Popen(
                [sys.executable, "-m", "jupyterlab", *options],
                env={**os.environ, **{name: str(folder / place) for name, place in folders.items()}},
                stdout=log,
                stderr=log,
            )
        try:
            self.url = wait_until(lambda: self._address(folder / "runtime"))
        except BaseException:
            self.stop()
            raise

    def open(self, *cells, like=None, **page_options):
        """A new notebook with these code cells, or a copy of the file `like`, with its kernel ready."""
        content = nbformat.read(like, 4) if like else nbformat.v4.new_notebook()
        content.cells += map(nbformat.v4.new_code_cell, cells)
        content.metadata.kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
        name = f"{uuid.uuid4().hex[:8]}.ipynb"
        nbformat.write(content, self.root / name)
        return self.tab(name, **page_options)

    def tab(self, name, **page_options):
        """Another browser tab on a notebook, and so on its kernel."""
        page = new_page(self.browser, **{"viewport": {"width": 1400, "height": 1000}, **page_options})
        notebook = Notebook(page, name)
        self._notebooks.append(notebook)
        page.goto(f"{self.url}doc/workspaces/{uuid.uuid4().hex}/tree/{name}?token={self.token}")
        notebook.wait_for_kernel()
        return notebook

    def clear(self):
        """Close every tab and kernel."""
        while self._notebooks:
            context = self._notebooks.pop().page.context
            for page in context.pages:
                page.close()
            headers = {"Authorization": f"token {self.token}"}
            for session in context.request.get(f"{self.url}api/sessions", headers=headers).json():
                context.request.delete(f"{self.url}api/sessions/{session['id']}", headers=headers)
            context.close()

    def stop(self):
        self._server.terminate()
        self._server.wait()

    def _address(self, runtime):
        assert self._server.poll() is None, self.log.read_text()
        if "is running at" in self.log.read_text():
            # The server says so before it writes this file.
            with suppress(StopIteration, json.JSONDecodeError):
                return json.loads(next(runtime.glob("jpserver-*.json")).read_text())["url"]


class Notebook:
    def __init__(self, page, name):
        self.page, self.name = page, name

    def wait_for_kernel(self):
        self.page.wait_for_function(
            "globalThis.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"
        )
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def command(self, name, **arguments):
        """Run one of JupyterLab's commands, such as ``notebook:run-all-cells``, to its end."""
        self.page.evaluate(
            "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }", [name, arguments]
        )

    def run(self, index, wait=True):
        """Run a cell, and fail if it raises."""
        self.page.evaluate(
            """async ([index, wait]) => {
                const { content } = jupyterapp.shell.currentWidget;
                content.deselectAll();
                content.activeCellIndex = index;
                const done = jupyterapp.commands.execute("notebook:run-cell");
                if (wait) await done;
            }""",
            [index, wait],
        )
        errors = [output for output in self.outputs(index) if output["output_type"] == "error"]
        assert not errors, "\n".join(errors[0]["traceback"])

    def outputs(self, index):
        return self.page.evaluate(
            "index => jupyterapp.shell.currentWidget.model.cells.get(index).outputs.toJSON()", index
        )

    def evaluate(self, expression="None", after=""):
        """Run the code `after` in the kernel, then return an expression's value, which must be a literal."""
        reply = self.page.evaluate(EVALUATE, [after, expression])
        assert reply["status"] == "ok", reply
        return ast.literal_eval(reply["data"]["text/plain"])

    def canvas(self, index=0):
        return self.page.locator(".nbp-viewer canvas").nth(index)

    def reload(self):
        self.command("docmanager:save")
        self.page.reload()
        self.wait_for_kernel()

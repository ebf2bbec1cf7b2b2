"""The system's Firefox, driven over WebDriver BiDi, with as much of Playwright's interface as the tests use.

Playwright needs a build of its own, and Firefox has no WebGL when headless, so this one runs under Xvfb.
"""

import base64
import itertools
import json
import os
import re
import shutil
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.browser.chromium import PATIENCE, wait_until

from .servers import running, wait_for_log

PREFERENCES = {"network.dns.disabled": True}


@contextmanager
def launch(folder):
    # Imported here, so that the default test run can collect this package without it.
    from websockets.sync.client import connect

    path = shutil.which("firefox-esr") or shutil.which("firefox")
    if not path or not shutil.which("Xvfb"):
        raise RuntimeError("These tests need Firefox and Xvfb on the PATH. scripts/hosts installs them.")
    lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in PREFERENCES.items()]
    (folder / "user.js").write_text("\n".join(lines))
    with ExitStack() as stack:

        def start(command, pattern, **options):
            log = folder / f"{Path(command[0]).name}.log"
            process = stack.enter_context(running(command, log, **options))
            return wait_for_log(process, log, lambda text: re.search(pattern, text))[1]

        display = start(["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1500x24"], r"(?m)^(\d+)\n")
        address = start(
            [path, "--profile", folder, "--no-remote", "--remote-debugging-port", "0"],
            r"listening on (ws://\S+)\s",
            env={**os.environ, "DISPLAY": f":{display}", "HOME": str(folder)},
        )
        yield Page(stack.enter_context(connect(f"{address}/session", max_size=None, proxy=None)))


class Page:
    def __init__(self, socket):
        self._socket, self._ids, self._listeners = socket, itertools.count(), {}
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded"])
        self._context = self._send("browsingContext.create", type="tab")["context"]
        self._send(
            "browsingContext.setViewport", context=self._context, viewport={"width": 1300, "height": 900}
        )

    def on(self, event, callback):
        """Only ``pageerror`` is ever announced."""
        self._listeners[event] = callback

    def goto(self, url):
        self._send("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def set_content(self, html):
        self.evaluate("html => { document.documentElement.innerHTML = html }", html)

    def add_script_tag(self, path):
        self.evaluate("text => { (0, eval)(text) }", path.read_text())

    def evaluate(self, function, argument=None):
        reply = self._send(
            "script.evaluate",
            expression=f"(async () => JSON.stringify(await ({function})({json.dumps(argument)}) ?? null))()",
            target={"context": self._context},
            awaitPromise=True,
        )
        assert reply["type"] == "success", reply["exceptionDetails"]["text"]
        return json.loads(reply["result"]["value"])

    def locate(self, xpath):
        """The first element at an XPath, once there is one."""
        node = f"document.evaluate({json.dumps(xpath)}, document).iterateNext()"
        wait_until(lambda: self.evaluate(f"() => Boolean({node})"))
        return Element(self, node)

    def stroke(self, x, y, dx):
        """Press the mouse at a point, move it sideways, and let go."""
        actions = [
            {"type": "pointerMove", "x": x, "y": y},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerMove", "x": x + dx, "y": y},
            {"type": "pointerUp", "button": 0},
        ]
        mouse = {"type": "pointer", "id": "mouse", "actions": actions}
        self._send("input.performActions", context=self._context, actions=[mouse])

    def screenshot(self, path):
        path.write_bytes(
            base64.b64decode(self._send("browsingContext.captureScreenshot", context=self._context)["data"])
        )

    def _send(self, method, **params):
        number = next(self._ids)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(PATIENCE))).get("id") != number:
            if message["params"].get("type") == "javascript" and "pageerror" in self._listeners:
                self._listeners["pageerror"](message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]


class Element:
    def __init__(self, page, node):
        self._page, self._node = page, node

    def evaluate(self, function):
        return self._page.evaluate(f"() => ({function})({self._node})")

    def drag(self, dx):
        box = self.evaluate(
            "node => (node.scrollIntoView({ block: 'center' }), node.getBoundingClientRect())"
        )
        self._page.stroke(round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2), dx)

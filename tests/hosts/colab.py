"""Colab's real widget manager in Chromium, joined to a real kernel by a stand-in for the rest of Colab."""

import base64
import json
import queue
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path

from jupyter_client.manager import start_new_kernel

from tests.browser.chromium import wait_until

from .servers import environment

ORIGIN = "http://127.0.0.1"
KERNEL_MODULE = f"""
import sys, types
sys.modules["google.colab.output"] = types.SimpleNamespace(
    enable_custom_widget_manager=lambda: None,
    _widgets=types.SimpleNamespace(_installed_url="{ORIGIN}/manager.js"),
)
"""


class Colab:
    """Messages move only in `sync`."""

    def __init__(self, page, manager, client):
        self.page, self._client = page, client
        # Every request is answered from this machine's files. The manager asks a CDN for anywidget's script.
        page.route("**/*", lambda route: route.abort())
        page.route(
            f"{ORIGIN}/", lambda route: route.fulfill(content_type="text/html", body="<!doctype html>")
        )
        page.route(f"{ORIGIN}/manager.js", lambda route: route.fulfill(path=manager))
        anywidget = files("anywidget") / "nbextension/index.js"
        page.route("**/npm/anywidget@*/dist/index.js", lambda route: route.fulfill(path=str(anywidget)))
        page.goto(f"{ORIGIN}/")
        page.add_script_tag(path=Path(__file__).with_name("colab.js"))
        self.run(KERNEL_MODULE)

    def run(self, cell):
        request = self._client.execute(cell, allow_stdin=True)

        def is_end(message):
            return message["parent_header"].get("msg_id") == request and "idle" in message["content"].values()

        wait_until(lambda: any(map(is_end, self.sync())))

    def sync(self):
        """Deliver what is waiting on each side. Returns the kernel's messages."""
        messages = list(self._published())
        errors = [message["content"] for message in messages if message["msg_type"] == "error"]
        assert not errors, "\n".join(errors[0]["traceback"])
        outgoing = [
            {
                "kind": message["msg_type"],
                "content": message["content"],
                "buffers": [base64.b64encode(buffer).decode() for buffer in message["buffers"]],
            }
            for message in messages
        ]
        session = self._client.session
        for sent in json.loads(self.page.evaluate("json => colab(json)", json.dumps(outgoing))):
            content, buffers = (
                {"comm_id": sent["id"], "data": sent["data"]},
                map(base64.b64decode, sent["buffers"]),
            )
            session.send(self._client.shell_channel.socket, "comm_msg", content, buffers=list(buffers))
        return messages

    def _published(self):
        try:
            while True:
                yield self._client.get_iopub_msg(timeout=0.02)
        except queue.Empty:
            return


@contextmanager
def opened(page, manager, folder):
    kernel, client = start_new_kernel(cwd=str(folder), env=environment(folder))
    try:
        yield Colab(page, manager, client)
    finally:
        client.stop_channels()
        kernel.shutdown_kernel(now=True)

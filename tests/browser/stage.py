"""Real views in real Chromium, with the test itself as their kernel.

Messages move only in `sync`, which `wait` and `render` call. So a test that does not sync has a busy kernel.
"""

import base64
import json
from collections import deque
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from ipywidgets.widgets.widget import _remove_buffers
from playwright.sync_api import expect

from .chromium import HERE, collect_errors, pass_frames, picture, wait_until


class Stage:
    def __init__(self, page):
        self.page = page
        self.errors = collect_errors(page)
        self.bytes_sent = 0  # By the kernel.
        self._comms = {}
        self._widgets = []
        self._queue = deque()
        page.goto("about:blank")
        page.set_content("<!doctype html><style></style><body></body>")
        page.add_script_tag(path=HERE / "host.js")

    def connect(self, widget):
        """Give a widget its model in the page, without showing it."""
        name, comm = widget.model_id, widget.comm
        state, paths, buffers = _remove_buffers(widget.get_state())
        self._post(name, {"method": "open", "state": state, "buffer_paths": paths}, buffers)

        def publish(kind, data=None, buffers=None, **_):
            self._post(name, {"method": "close"} if kind == "comm_close" else data, buffers)

        comm.publish_msg = publish
        self._comms[name] = comm
        self._widgets.append(widget)
        return widget

    def show(self, effect, **traits):
        """A new view of the effect in the page, once it has had the chance to draw."""
        return self.display(effect.view(**traits))

    def display(self, view):
        self.connect(view)
        self._post(view.model_id, {"method": "render"})
        self.sync()
        pass_frames(self.page, 3)
        return view

    def find(self, view, selector="canvas"):
        return self.page.locator(f"#view-{view.model_id} {selector}")

    def picture(self, view):
        """What the view shows, once it has drawn what has been synced, exactly."""
        pass_frames(self.page, 2)
        expect(self.find(view)).not_to_have_attribute("aria-busy", "true")
        return picture(self.find(view))

    def capture(self, view, *args, **kwargs):
        with ThreadPoolExecutor(1) as pool:
            frame = pool.submit(view.capture, *args, **kwargs)
            self.wait(frame.done)
            return frame.result()

    def render(self, effect, t, scale=1):
        """The browser's picture of the effect, as (height, width, 4) uint8."""
        view = self.connect(effect.view())
        try:
            return np.asarray(self.capture(view, t, scale, timeout=60))
        finally:
            view.close()

    def sync(self):
        """Deliver messages both ways until none is left."""
        while True:
            outgoing = [self._queue.popleft() for _ in range(len(self._queue))]
            incoming = json.loads(self.page.evaluate("json => host.exchange(json)", json.dumps(outgoing)))
            for message in incoming:
                buffers = [memoryview(base64.b64decode(text)) for text in message["buffers"]]
                self._comms[message["id"]].handle_msg(
                    {"content": {"data": message["data"]}, "buffers": buffers}
                )
            if not outgoing and not incoming:
                return

    def wait(self, condition):
        return wait_until(condition, between=self.sync)

    def clear(self):
        """Close every widget, and fail if the page met an error."""
        while self._widgets:
            self._widgets.pop().close()
        self.sync()
        self._comms.clear()
        errors, self.errors[:] = list(self.errors), []
        assert not errors

    def _post(self, name, data, buffers=None):
        encoded = [base64.b64encode(buffer).decode() for buffer in buffers or ()]
        self.bytes_sent += len(json.dumps(data)) + sum(memoryview(b).nbytes for b in buffers or ())
        self._queue.append({"id": name, "data": data, "buffers": encoded})

"""A Chromium page that Playwright does not watch.

Playwright has every WebSocket message of its own pages copied to it as text. That would charge each entrant
twice for its data, and the most to those that send the most.
"""

import itertools
import json
import time

from tests.browser.chromium import wait_until

POLL_SECONDS = 0.05


class Page:
    def __init__(self, browser, url):
        self._browser = browser.new_browser_cdp_session()
        self._numbers, self._replies = itertools.count(), {}
        self._browser.on("Target.receivedMessageFromTarget", self._receive)
        self._context = self._browser.send("Target.createBrowserContext")
        window = {"url": url, "width": 1400, "height": 1100, **self._context}
        self._session = self._browser.send(
            "Target.attachToTarget", self._browser.send("Target.createTarget", window)
        )

    def run(self, script):
        """The value of some JavaScript, once it has resolved."""
        number = next(self._numbers)
        params = {"expression": script, "awaitPromise": True, "returnByValue": True}
        message = json.dumps({"id": number, "method": "Runtime.evaluate", "params": params})
        self._browser.send("Target.sendMessageToTarget", {**self._session, "message": message})
        reply = wait_until(lambda: self._replies.pop(number, None), between=self._listen)
        assert "result" in reply and "exceptionDetails" not in reply["result"], reply
        return reply["result"]["result"].get("value")

    def evaluate(self, function, argument=None):
        """As Playwright's."""
        return self.run(f"({function})({json.dumps(argument)})")

    def close(self):
        self._browser.send("Target.disposeBrowserContext", self._context)
        self._browser.detach()

    def _receive(self, event):
        message = json.loads(event["message"])
        self._replies[message.get("id")] = message

    def _listen(self):
        time.sleep(POLL_SECONDS)
        # Playwright delivers events only during a call.
        self._browser.send("Browser.getVersion")

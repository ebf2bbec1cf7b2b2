"""The browser tests' fixtures, and one for a host's server."""

from contextlib import ExitStack

import pytest

from tests.browser.chromium import new_page
from tests.browser.conftest import assert_parity, browser, playwright, shared_stage, stage  # noqa: F401

from .servers import serving


@pytest.fixture
def page(browser, tmp_path):  # noqa: F811
    opened = new_page(browser, viewport={"width": 1400, "height": 1500})
    with opened.context:
        yield opened
        opened.screenshot(path=tmp_path / "screenshot.png")


@pytest.fixture
def serve(tmp_path):
    """``serve(host)`` starts a host on the demonstration notebook, in `tmp_path`, and gives its address."""
    with ExitStack() as stack:
        yield lambda host: stack.enter_context(serving(host, tmp_path))

"""The browser tests' fixtures, and one for a host's server."""

from contextlib import ExitStack

import pytest

from tests.browser.conftest import assert_parity, browser, playwright, shared_stage, stage  # noqa: F401

from .servers import serving


@pytest.fixture
def serve(tmp_path):
    """``serve(host)`` starts a host on the demonstration notebook, in `tmp_path`, and gives its address."""
    with ExitStack() as stack:
        yield lambda host: stack.enter_context(serving(host, tmp_path))

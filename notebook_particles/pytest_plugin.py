"""Gives pytest the flag that lets `testing.assert_matches` write reference frames."""

from __future__ import annotations

import pytest

from . import testing


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("notebook-particles").addoption(
        testing.UPDATE_FLAG,
        action="store_true",
        help="write reference frames that are missing or do not match",
    )


def pytest_configure(config: pytest.Config) -> None:
    patch = pytest.MonkeyPatch()
    patch.setattr(testing, "updating", config.getoption(testing.UPDATE_FLAG))
    config.add_cleanup(patch.undo)

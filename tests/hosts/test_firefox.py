"""Firefox draws the headless picture, and runs a live notebook."""

import pytest

from tests.browser.stage import Stage
from tests.browser.test_parity import SCENES

from . import demo
from .firefox import launch

pytestmark = pytest.mark.hosts


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    with launch(tmp_path_factory.mktemp("firefox")) as page:
        yield page


@pytest.fixture
def shared_stage(firefox):
    """Puts `assert_parity` in Firefox."""
    return Stage(firefox)


@pytest.mark.parametrize("name", SCENES)
def test_firefox_draws_the_headless_picture(name, assert_parity):
    assert_parity(*SCENES[name]())


def test_views_and_controls_work_in_voila(firefox, serve, tmp_path):
    firefox.goto(serve("voila"))
    firefox.locate(demo.LOOKS_TAB).drag(0)
    demo.check_live(
        lambda index: firefox.locate(f'(//*[contains(@class, "nbp-viewer")]//canvas)[{index + 1}]'),
        lambda canvas: canvas.drag(0),
        lambda: firefox.locate(demo.SIZE_HANDLE).drag(40),
        tmp_path,
    )
    firefox.screenshot(tmp_path / "screenshot.png")

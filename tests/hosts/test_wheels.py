"""On other platforms, a plain install picks releases of the compiled GL packages that have wheels."""

import re

import pytest

from .servers import ROOT
from .test_install import uv

pytestmark = pytest.mark.hosts

# The newest Python 3 for which some release of moderngl has a wheel. Windows on ARM has none.
NEWEST = {
    "x86_64-manylinux_2_28": 15,
    "aarch64-manylinux_2_28": 11,
    "x86_64-apple-darwin": 13,
    "aarch64-apple-darwin": 15,
    "x86_64-pc-windows-msvc": 15,
}


@pytest.mark.parametrize(
    ("platform", "python"),
    [(platform, f"3.{minor}") for platform, newest in NEWEST.items() for minor in range(10, newest + 1)],
)
def test_an_install_needs_no_compiler(platform, python):
    def resolve(*options):
        target = ["--python-platform", platform, "--python-version", python]
        pins = uv("pip", "compile", ROOT / "pyproject.toml", *target, *options)
        return dict(re.findall(r"^(moderngl|glcontext)==(\S+)", pins, re.MULTILINE))

    with_wheels = resolve("--only-binary", ":all:")
    assert set(with_wheels) == {"moderngl", "glcontext"}
    # Left to itself, an installer takes the newest release that is allowed, with a wheel or without.
    assert resolve() == with_wheels

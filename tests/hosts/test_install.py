"""Each way to install, into a clean environment outside the checkout, with no Node on the PATH."""

import json
import os
import re
import shutil
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import pytest

from .servers import ROOT

pytestmark = [pytest.mark.hosts, pytest.mark.timeout(900)]

OLDEST = "3.10"
DEPENDENCY_TESTS = [
    "model",
    "glsl",
    "capture/test_animation.py",
    "capture/test_frames.py",
    "formats/test_code.py",
    "widget",
]


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout.strip()


def uv(*arguments, **options):
    return run(sys.executable, "-m", "uv", *arguments, **options)


def pythons():
    """The CPythons that uv or pyenv can find, by minor version, oldest first."""
    installed = json.loads(uv("python", "list", "--only-installed", "--output-format=json"))
    found = {
        entry["version_parts"]["minor"]: entry["path"]
        for entry in installed
        if entry["implementation"] == "cpython" and entry["version_parts"]["major"] == 3
    }
    if shutil.which("pyenv"):
        for path in Path(run("pyenv", "root")).glob("versions/3.*/bin/python"):
            found.setdefault(int(re.match(r"3\.(\d+)", path.parents[1].name)[1]), path)
    return {f"3.{minor}": found[minor] for minor in sorted(found)}


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    """The work tree's files as a git URL, an sdist, and a wheel built from that sdist."""
    folder = tmp_path_factory.mktemp("sources")
    repository = folder / "repository"
    for name in run("git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).is_file():
            (repository / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, repository / name)
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    for arguments in (["init"], ["add", "."], [*author, "commit", "--message=Snapshot"]):
        run("git", *arguments, cwd=repository)
    uv("build", "--out-dir", folder, repository)
    (wheel,), (sdist,) = folder.glob("*.whl"), folder.glob("*.tar.gz")
    return {"wheel": wheel, "sdist": sdist, "git": f"git+{repository.as_uri()}"}


class Environment:
    def __init__(self, folder, python=sys.executable):
        run(python, "-m", "venv", folder / "venv")
        self.folder, self.tools = folder, folder / "venv/bin"
        self.python = self.tools / "python"
        # Through uname, pip asks what system this is.
        for tool in ("git", "uname"):
            (self.tools / tool).symlink_to(shutil.which(tool))

    def run(self, tool, *arguments):
        variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        return run(self.tools / tool, *arguments, cwd=self.folder, env={**variables, "PATH": str(self.tools)})

    def check(self):
        self.run("python", shutil.copy(Path(__file__).with_name("smoke.py"), self.folder))
        assert "usage" in self.run("notebook-particles", "--help")


@pytest.mark.parametrize("source", ["wheel", "sdist", "git"])
def test_pip_installs_a_working_package(source, sources, tmp_path):
    environment = Environment(tmp_path)
    environment.run("pip", "install", "--no-compile", sources[source])
    environment.check()


def test_the_newest_python_here_works(sources, tmp_path):
    environment = Environment(tmp_path, [*pythons().values()][-1])
    uv("pip", "install", "--python", environment.python, sources["wheel"])
    environment.check()


def test_the_lowest_declared_versions_pass_the_tests_on_the_oldest_python(sources, tmp_path):
    found = pythons()
    assert OLDEST in found, f"This test needs Python {OLDEST}: `uv python install {OLDEST}`, or use pyenv."
    environment = Environment(tmp_path, found[OLDEST])
    # Pins, because a resolver asked for the lowest versions raises one to suit a newer indirect dependency.
    (package,) = metadata.distributions(path=[str(sources["wheel"])])
    declared = (requirement.partition(";") for requirement in package.requires)
    pins = [
        versions.replace(">=", "==") + ("" if "extra" in marker else semicolon + marker)
        for versions, semicolon, marker in declared
    ]
    tools = ["pytest", "pytest-timeout", "hypothesis", "distributed", "scipy", "pandas", "matplotlib"]
    uv("pip", "install", "--python", environment.python, sources["wheel"], *pins, *tools)
    environment.check()
    # Away from the checkout, the tests import the installed package.
    shutil.copytree(ROOT / "tests", tmp_path / "tests")
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    environment.run("pytest", "-q", *(f"tests/{name}" for name in DEPENDENCY_TESTS))

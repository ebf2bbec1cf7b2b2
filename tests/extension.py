"""Run a script against a copy of the package that has some files added, as a contributor would add them."""

import os
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import notebook_particles


def run_extended(folder, files, script):
    """Copy the package into `folder`, add `files` (path in the package -> text), and return what `script` prints."""
    package = folder / "notebook_particles"
    shutil.copytree(Path(notebook_particles.__file__).parent, package)
    for name, text in files.items():
        assert not (package / name).exists(), f"{name} would replace one of the package's files."
        (package / name).write_text(textwrap.dedent(text), encoding="utf-8")
    path = os.pathsep.join(filter(None, [str(folder), os.environ.get("PYTHONPATH")]))
    done = subprocess.run(
        [sys.executable, "-c", textwrap.dedent(script)],
        cwd=folder,
        env={**os.environ, "PYTHONPATH": path},
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout

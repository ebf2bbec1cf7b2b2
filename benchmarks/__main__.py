"""Run the benchmarks, and print their tables as Markdown."""

import argparse
import os
import subprocess
import sys

NAMES = (
    "rendering",
    "motion",
    "gallery",
    "browser",
    "panel",
    "solids",
    "shapes",
    "sorting",
    "recordings",
    "export",
    "importing",
    "scaling",
    "peers",
)


def run(package, names, description):
    """Run the modules named on the command line, or all. One that fails does not stop the rest."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("name", nargs="*", help=f"any of {', '.join(names)}; all by default")
    chosen = parser.parse_args().name or names
    if unknown := [name for name in chosen if name not in names]:
        parser.error(f"nothing is named {unknown[0]!r}. Choose from {', '.join(names)}.")

    # Without cached bytecode, the time of an import is mostly that of compiling it.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ["TQDM_DISABLE"] = "1"  # Progress bars would break up the tables.
    # A process each, so that none inherits another's GL contexts, caches or memory.
    failed = [name for name in chosen if subprocess.call([sys.executable, "-m", f"{package}.{name}"])]
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}")


if __name__ == "__main__":
    run(__package__, NAMES, __doc__)

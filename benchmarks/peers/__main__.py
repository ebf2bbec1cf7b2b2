"""Race the peers. Pictures from each go to benchmarks/out/."""

from ..__main__ import run

ROWS = ("frame", "cold", "cell", "slider", "playing")


def main():
    run(__package__, ROWS, __doc__)


if __name__ == "__main__":
    main()

"""Atomic writes: files appear whole or not at all."""

from __future__ import annotations

import errno
import os
import stat
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

PathLike = str | os.PathLike[str]
_NO_ROOM = (errno.ENOSPC, errno.EFBIG, errno.EDQUOT)  # These name no file, or only the temporary one.
_DENIED_OR_IN_USE = (5, 32)  # Windows gives either for a file that is open.


def as_path(path: PathLike) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"Expected the path of a file, got {type(path).__name__}.")
    return Path(path).expanduser()


def check_replaceable(path: Path) -> None:
    """Raise now, before any rendering, if something at `path` could not be replaced. Nothing is changed."""
    target = path.resolve()
    if not target.exists():
        return
    if not target.is_file():
        raise OSError(f"Cannot write {path}: it is a folder or a device.")
    if not os.access(target, os.W_OK):
        raise PermissionError(f"Cannot write {path}: it is read-only.")
    with _naming(path):
        target.rename(target)  # Does nothing, but Windows refuses it while a program has the file open.


@contextmanager
def atomic_writes(obsolete: Sequence[Path] = ()) -> Iterator[Callable[[Path], Path]]:
    """Yield a function that makes an empty temporary file to write in place of a path, and its folder if needed.

    When the block ends, each temporary file is renamed to its path and the `obsolete` files are deleted. On an
    error, the temporary files and new folders are removed, and every earlier file is as it was.
    """
    renames: list[tuple[str, str]] = []
    folders: list[Path] = []

    def temporary_for(path: Path) -> Path:
        check_replaceable(path)
        target = path.resolve()  # Write through a link, as a plain open would.
        temporary = _hidden(target, ".part")
        renames.append((str(temporary), str(target)))
        with _naming(path):
            for folder in reversed([parent for parent in target.parents if not parent.exists()]):
                folder.mkdir(exist_ok=True)
                folders.append(folder)
            temporary.touch(exist_ok=False)
            if target.exists():
                temporary.chmod(stat.S_IMODE(target.stat().st_mode))
        return temporary

    try:
        yield temporary_for
        _commit(renames, obsolete)
    except BaseException as error:
        for temporary, _ in renames:
            with suppress(OSError):
                Path(temporary).unlink()
        for folder in reversed(folders):
            with suppress(OSError):
                folder.rmdir()
        if renames and isinstance(error, OSError) and error.errno:
            temporary, target = renames[-1]
            if error.errno in _NO_ROOM or str(error.filename) == temporary:
                raise OSError(error.errno, os.strerror(error.errno), target) from None
        raise


def write_files(contents: Mapping[Path, bytes]) -> None:
    """Write all of these or, on an error, none."""
    with atomic_writes() as temporary_for:
        for path, data in contents.items():
            temporary_for(path).write_bytes(data)


def _commit(renames: Sequence[tuple[str, str]], obsolete: Sequence[Path]) -> None:
    """Earlier files are set aside, to be put back if a later step fails. The last step is one atomic rename."""
    backups: list[Path] = []
    with ExitStack() as undo:

        def set_aside(path: Path) -> None:
            if path.exists():
                backups.append(path.rename(_hidden(path, ".old")))
                undo.callback(backups[-1].replace, path)

        for path in obsolete:
            with _naming(path):
                set_aside(path)
        for number, (temporary, target) in enumerate(renames, 1):
            with _naming(path := Path(target)):
                if number < len(renames):
                    set_aside(path)
                    undo.callback(path.unlink, missing_ok=True)
                Path(temporary).replace(path)
        undo.pop_all()
    for backup in backups:
        with suppress(OSError):  # The save is complete, whatever becomes of these.
            backup.unlink()


def _hidden(path: Path, suffix: str) -> Path:
    return path.with_name(f".{os.urandom(6).hex()}{suffix}")


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    """Make an OSError name `path`, where the system's own message would name the temporary file."""
    try:
        yield
    except OSError as error:
        maybe_open = getattr(error, "winerror", None) in _DENIED_OR_IN_USE
        hint = " If a program has it open, close it there, or save under another name." if maybe_open else ""
        raise type(error)(f"Cannot write {path}: {str(error.strerror).rstrip('.')}.{hint}") from None

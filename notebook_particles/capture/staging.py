"""Files that appear whole or not at all."""

from __future__ import annotations

import errno
import os
import stat
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

PathLike = str | os.PathLike[str]
_NO_ROOM = (errno.ENOSPC, errno.EFBIG, errno.EDQUOT)  # These name no file, or only the draft.


def as_path(path: PathLike) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"Expected the path of a file, got {type(path).__name__}.")
    return Path(path).expanduser()


@contextmanager
def staging() -> Iterator[Callable[[Path], Path]]:
    """Yield a function that gives an empty draft to write in place of a file, making its folder if need be.

    When the block ends the drafts replace their files. If it raises, they and the new folders are removed.
    """
    drafts: list[tuple[str, str]] = []
    folders: list[Path] = []

    def draft_of(path: Path) -> Path:
        target = path.resolve()  # Write through a link, as a plain open would.
        if target.exists() and not target.is_file():
            raise OSError(f"Cannot write {path}: it is a folder or a device.")
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(f"Cannot write {path}: it is read-only.")
        draft = target.with_name(f".{os.urandom(6).hex()}.part")
        drafts.append((str(draft), str(target)))
        try:
            for folder in reversed([parent for parent in target.parents if not parent.exists()]):
                folder.mkdir(exist_ok=True)
                folders.append(folder)
            draft.touch(exist_ok=False)
        except OSError as error:
            raise type(error)(f"Cannot write {path}: {error.strerror}.") from None
        if target.exists():
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        return draft

    try:
        yield draft_of
        for draft, target in drafts:
            Path(draft).replace(target)
    except BaseException as error:
        for draft, _ in drafts:
            with suppress(OSError):
                Path(draft).unlink()
        for folder in reversed(folders):
            with suppress(OSError):
                folder.rmdir()
        if drafts and isinstance(error, OSError) and error.errno in _NO_ROOM:
            raise OSError(error.errno, os.strerror(error.errno), drafts[-1][1]) from None
        raise


def write_files(contents: Mapping[Path, bytes]) -> None:
    """Write all of these or, on an error, none."""
    with staging() as draft_of:
        for path, data in contents.items():
            draft_of(path).write_bytes(data)

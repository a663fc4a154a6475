"""Locking and tidying a folder."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from firmware_host.platforms import this_system

UNFINISHED = ".unfinished-"  # begins the name of a file that is being written


@contextmanager
def unfinished_file(folder: Path | None) -> Iterator[Path]:
    """An empty file that only this user can read. It is removed afterwards, unless it was renamed."""
    from tempfile import mkstemp

    handle, name = mkstemp(prefix=UNFINISHED, dir=folder)
    os.close(handle)
    try:
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)


def remove_the_unfinished(folder: Path) -> None:
    """What a kill or a power cut has left. Nobody else may be writing there."""
    for file in folder.glob(f"{UNFINISHED}*"):
        with suppress(OSError):
            file.unlink()


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    with ExitStack() as stack:
        with suppress(OSError):  # then nothing can be written there either
            stack.enter_context(this_system.lock_folder(folder))
        yield

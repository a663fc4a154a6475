"""Windows. posix.py has the same names, and says what each is for."""

import atexit
import mimetypes
import msvcrt
import os
import signal
import struct
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from queue import Full, Queue
from typing import BinaryIO

from filelock import FileLock, Timeout
from platformdirs import user_data_path

LONGEST_WAIT: float | None = 0.25  # Ctrl-C ends no wait here
STREAM_ENCODING: str | None = "utf-8"  # a pipe or a file would get a code page, which lacks most letters
UNLOCKED_VFS = "win32-none"
ARGUMENTS_ARE_PUBLIC = False
RESET = struct.pack("HH", 1, 0)
WHY_A_PORT_IS_FORBIDDEN = "Windows keeps it for another program. Pick another port"

_LINES_BEHIND = 1000
_LAST_LINES_WAIT, _BETWEEN_KEYS = 1.0, 0.02  # seconds
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".mp4": "video/mp4"}


def data_folder(name: str) -> Path:
    return user_data_path(name, appauthor=False)


@contextmanager
def lock_folder(folder: Path) -> Iterator[None]:
    with FileLock(folder / "folder.lock"):
        yield


@contextmanager
def lock_file(file: Path) -> Iterator[None]:
    try:
        held = FileLock(file).acquire(blocking=False)
    except Timeout:
        raise BlockingIOError from None
    with held:
        yield


def sync(path: Path) -> None:
    """A folder cannot be opened, and NTFS keeps a log of its changes."""
    if not Path(path).is_dir():
        with Path(path).open("r+b") as file:
            os.fsync(file.fileno())


def open_to_unlink(file: Path) -> BinaryIO:
    return os.fdopen(os.open(file, os.O_RDONLY | os.O_BINARY | os.O_TEMPORARY), "rb")


def give_up_root(folder: Path) -> None:
    """There is none."""


def mend_media_types() -> None:
    """Python takes them from the registry, where an editor may have made a script "text/plain"."""
    for ending, kind in _MEDIA_TYPES.items():
        mimetypes.add_type(kind, ending)


def stop_signals() -> tuple[int, ...]:
    return signal.SIGTERM, signal.SIGINT, signal.SIGBREAK


def write_out(data: bytes) -> None:
    while data:
        data = data[os.write(1, data) :]


def unless_stalled(write_to_standard_error: Callable[[], None]) -> None:
    """A console takes nothing while text in it is selected, which one click does. So a thread writes."""
    with suppress(Full):
        _writes().put_nowait(write_to_standard_error)


@cache
def _writes() -> Queue[Callable[[], None]]:
    writes = Queue[Callable[[], None]](_LINES_BEHIND)

    def write_each() -> None:
        while True:
            with suppress(OSError):
                writes.get()()

    @atexit.register
    def let_it_finish() -> None:
        unless_stalled((finished := threading.Event()).set)
        finished.wait(_LAST_LINES_WAIT)

    threading.Thread(target=write_each, name="log", daemon=True).start()
    return writes


@contextmanager
def keys_without_enter() -> Iterator[Callable[[], str]]:
    yield _next_key if os.isatty(0) else lambda: os.read(0, 1).decode("latin-1")


def _next_key() -> str:
    while not msvcrt.kbhit():  # waiting in getwch would make Ctrl-C a letter
        time.sleep(_BETWEEN_KEYS)
    key = msvcrt.getwch()
    return key + msvcrt.getwch() if key in "\0\xe0" else key.replace("\r", "\n")  # an arrow comes as two

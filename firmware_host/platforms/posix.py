"""Linux and macOS. windows.py has the same names."""

import fcntl
import os
import pwd
import select
import signal
import struct
import termios
import tty
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

#: Seconds for which the main thread may wait, if it is to notice Ctrl-C.
LONGEST_WAIT: float | None = None
#: None keeps the locale's.
STREAM_ENCODING: str | None = None
#: SQLite's way to open a file with no locks.
UNLOCKED_VFS = "unix-none"
#: Every user can read a program's arguments.
ARGUMENTS_ARE_PUBLIC = True
#: The SO_LINGER with which a connection is reset as it closes.
RESET = struct.pack("ii", 1, 0)
WHY_A_PORT_IS_FORBIDDEN = "only root may use a port below 1024. Pick one such as 8080"


def data_folder(name: str) -> Path:
    """On a Mac too, where a table's games would otherwise move."""
    from platformdirs.unix import Unix

    return Unix(name).user_data_path


def lock_folder(folder: Path) -> AbstractContextManager[None]:
    """It waits for whoever has it."""
    return _flock(folder, os.O_RDONLY, fcntl.LOCK_EX)


def lock_file(file: Path) -> AbstractContextManager[None]:
    """Raises BlockingIOError if somebody has it."""
    return _flock(file, os.O_RDONLY | os.O_CREAT, fcntl.LOCK_EX | fcntl.LOCK_NB)


@contextmanager
def _flock(path: Path, flags: int, how: int) -> Iterator[None]:
    # Not by filelock, which would cost a Pi 5 MiB, and needs a card that can be written to.
    handle = os.open(path, flags, 0o666)
    try:
        fcntl.flock(handle, how)
        yield
    finally:
        os.close(handle)


def sync(path: Path) -> None:
    handle = os.open(path, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)


def open_to_unlink(file: Path) -> BinaryIO:
    """It can still be read once its name is gone."""
    return file.open("rb")


def give_up_root(folder: Path) -> None:
    """For the folder's owner."""
    if os.geteuid() == 0:
        with suppress(KeyError):
            owner = pwd.getpwuid(folder.stat().st_uid)
            os.chdir("/")
            os.initgroups(owner.pw_name, owner.pw_gid)
            os.setgid(owner.pw_gid)
            os.setuid(owner.pw_uid)


def mend_media_types() -> None:
    """So that a browser is told what each file of the pages is. Here Python knows that."""


def stop_signals() -> tuple[int, ...]:
    # A closed terminal must not leave the servo pulsing either, but nohup is respected.
    hang_up = () if signal.getsignal(signal.SIGHUP) == signal.SIG_IGN else (signal.SIGHUP,)
    return signal.SIGTERM, signal.SIGINT, *hang_up


def write_out(data: bytes) -> None:
    """All of it, past Python's buffer. Standard output may have been made non-blocking."""
    while data and select.select([], [1], []):
        data = data[os.write(1, data) :]


def unless_stalled(write_to_standard_error: Callable[[], None]) -> None:
    with suppress(OSError):
        if select.select([], [2], [], 0)[1]:
            write_to_standard_error()


@contextmanager
def keys_without_enter() -> Iterator[Callable[[], str]]:
    """Yields what waits for the next letter of standard input. The end comes as no letter."""
    with ExitStack() as stack:
        if os.isatty(0):
            stack.callback(termios.tcsetattr, 0, termios.TCSAFLUSH, termios.tcgetattr(0))
            tty.setcbreak(0)
        yield lambda: os.read(0, 1).decode("latin-1")

"""Opens the state folder: its locks, its owner, and its database."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from firmware_host import Fault, service
from firmware_host.platforms import this_system
from firmware_host.storage import BUSY, FAILING, FILES, FULL, READ_ONLY, Unavailable, backups, revoked
from firmware_host.storage.copy import Copy
from firmware_host.storage.database import Database
from firmware_host.storage.disk import locked, remove_the_unfinished
from firmware_host.storage.files import LOCK_WAIT
from firmware_host.storage.repair import open_repaired

_A_TABLES_LOCK_WAIT = 0.2  # seconds for another program's lock, in which no button is heard
_ADVICE = {
    FULL: "The disk is full. Free some space, and try again",
    BUSY: "Another program is holding it. Close that program, and try again",
    READ_ONLY: "Check that the disk is writable, and that the folder belongs to this user",
    FAILING: "Check that the disk has room, and look in the system's log for its errors",
}


@contextmanager
def open_state(folder: Path, *, as_daemon: bool = False) -> Iterator[Database]:
    """It can be read even on a full or read-only disk. A failure within the block becomes a Fault."""
    folder, lock_wait = _prepare(folder), _A_TABLES_LOCK_WAIT if as_daemon else LOCK_WAIT
    with ExitStack() as stack, explaining(folder):

        def opened(waiting: float = lock_wait) -> list[Copy]:
            # Nobody opens the copies while they are being replaced.
            with locked(_prepare(folder)), ExitStack() as for_now:
                copies = open_repaired(folder, waiting, as_daemon or _take_the_daemon_lock(folder, for_now))
            for copy in copies:
                copy.execute(f"PRAGMA busy_timeout = {lock_wait * 1000:.0f}")
            return copies

        with locked(folder):
            if as_daemon and not _take_the_daemon_lock(folder, stack):
                advice = "Stop it, or give this one another --state."
                if folder.resolve() == service.STATE:
                    advice = f"The service has the parts and the ports. Stop it first: {service.STOP_IT}"
                raise Fault(f"a table is already running on {folder}. {advice}")
        for each in (folder, folder / backups.FOLDER) if as_daemon else ():
            with locked(each):
                remove_the_unfinished(each)
        yield stack.enter_context(closing(Database(opened(LOCK_WAIT), folder, opened)))


@contextmanager
def explaining(folder: Path) -> Iterator[None]:
    try:
        yield
    except Unavailable as error:
        raise Fault(f"cannot use {folder / FILES[0]} ({error}). {_ADVICE[error.cause]}.") from None


def has_data(folder: Path) -> bool:
    _require_readable(folder)
    return any((folder / name).exists() for name in FILES)


def _require_readable(folder: Path) -> None:
    if folder.is_dir() and not os.access(folder, os.R_OK | os.X_OK):
        raise Fault(
            f"this user may not read {folder}, since it holds a game's secrets. Run the command with sudo."
        )


def _prepare(folder: Path) -> Path:
    folder = folder.absolute()
    try:
        # The journal holds the bullets and the face-down cards of the game in play.
        folder.mkdir(mode=0o750, parents=True, exist_ok=True)
        _require_readable(folder)
        if folder.resolve() == service.STATE:
            this_system.give_up_root(folder)  # a file that root made there would lock the service out
        with suppress(OSError):  # now, while the disk may still have room
            (folder / revoked.FOLDER).mkdir(exist_ok=True)
    except OSError as error:
        if isinstance(error, PermissionError) or Unavailable.because(error).cause not in (FULL, READ_ONLY):
            raise Fault(
                f"{folder} cannot be the state folder ({error.strerror}). "
                "Give --state a folder that this user may write to."
            ) from None
    return folder


def _take_the_daemon_lock(folder: Path, until: ExitStack) -> bool:
    """False if one is running. Where the lock's file cannot be made, nothing else can be written either."""
    try:
        until.enter_context(this_system.lock_file(folder / "daemon.lock"))
    except OSError as error:
        return not isinstance(error, BlockingIOError)
    return True

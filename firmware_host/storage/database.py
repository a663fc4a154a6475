"""Opens the state folder's database, made to survive a pulled plug."""

import fcntl
import os
import pwd
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from firmware_host import Fault, service
from firmware_host.storage.backups import back_up, newest_first
from firmware_host.storage.damage import FAILURES, Damaged, cast_suspicion, is_damage
from firmware_host.storage.recovery import recover_if_damaged
from firmware_host.storage.schema import FILE, FORMAT, format_of, migrate

_ADVICE = {
    "SQLITE_FULL": "The disk is full. Free some space, and try again",
    "SQLITE_BUSY": "Another program is holding it. Close that program, and try again",
}
_USUAL_ADVICE = "Check that the disk is writable and has room, and that the folder belongs to this user"
_IF_DAMAGED = "It is damaged. Start the table again: it sets the file aside, and goes back to a backup"


@contextmanager
def open_state(folder: Path, *, as_daemon: bool = False) -> Iterator[sqlite3.Connection]:
    """Any failure of the database within the block becomes a Fault. Only the daemon mends damage."""
    with entering(folder, alone=as_daemon) as folder, explaining(folder):
        if as_daemon:
            recover_if_damaged(folder)
        with closing(sqlite3.connect(folder / FILE, isolation_level=None)) as database:
            found = format_of(database)
            if not found and newest_first(folder):
                raise Damaged("it is empty, and has backups")
            if 0 < found < FORMAT:
                back_up(database, folder, f"format-{found}")
            database.execute("PRAGMA journal_mode = WAL")
            database.execute("PRAGMA synchronous = FULL")
            # A damaged write-ahead log is cut short without a word, so little is left in it.
            database.execute("PRAGMA wal_autocheckpoint = 16")
            migrate(database)
            yield database


@contextmanager
def entering(folder: Path, *, alone: bool) -> Iterator[Path]:
    """Makes the folder, and yields its whole path. `alone` keeps every daemon out."""
    folder = folder.absolute()
    with ExitStack() as stack:
        try:
            # The journal holds the bullets and the face-down cards of the game in play.
            folder.mkdir(mode=0o750, parents=True, exist_ok=True)
            require_readable(folder)
            _act_as_its_owner(folder)
            if alone:
                lock = stack.enter_context((folder / "daemon.lock").open("w"))
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            advice = "Stop it, or give this one another --state."
            if folder.resolve() == service.STATE:
                advice = f"The service has the parts and the ports. Stop it first: {service.STOP_IT}"
            raise Fault(f"a table is already running on {folder}. {advice}") from None
        except OSError as error:
            raise Fault(
                f"{folder} cannot be the state folder ({error.strerror}). "
                "Give --state a folder that this user may write to."
            ) from None
        yield folder


@contextmanager
def explaining(folder: Path) -> Iterator[None]:
    try:
        yield
    except FAILURES as error:
        advice = _ADVICE.get(getattr(error, "sqlite_errorname", ""), _USUAL_ADVICE)
        if is_damage(error):
            cast_suspicion(folder)
            advice = _IF_DAMAGED
        raise Fault(f"cannot use {folder / FILE} ({error}). {advice}.") from None


def folder_of(database: sqlite3.Connection) -> Path:
    return Path(database.execute("PRAGMA database_list").fetchone()[2]).parent


def require_readable(folder: Path) -> None:
    if not os.access(folder, os.R_OK | os.X_OK):
        raise Fault(
            f"this user may not read {folder}, since it holds a game's secrets. Run the command with sudo."
        )


def _act_as_its_owner(folder: Path) -> None:
    # Under sudo, a file that root made there would lock the service out.
    if os.geteuid() == 0 and folder.resolve() == service.STATE:
        with suppress(KeyError):
            owner = pwd.getpwuid(folder.stat().st_uid)
            os.chdir("/")
            os.initgroups(owner.pw_name, owner.pw_gid)
            os.setgid(owner.pw_gid)
            os.setuid(owner.pw_uid)

"""Backups: each is one whole file. Those that the table makes by itself are in `backups`."""

import logging
import threading
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import BinaryIO

import msgspec

from firmware_host import Fault
from firmware_host.config.portable import PortableConfig
from firmware_host.platforms import this_system
from firmware_host.storage import Unavailable
from firmware_host.storage.copy import Copy, StoredRow
from firmware_host.storage.database import Database
from firmware_host.storage.disk import locked, unfinished_file
from firmware_host.storage.files import open_copies, open_copy, refuse_if_newer, write_copy
from firmware_host.storage.old_formats import FIRST_WITH_CHECKSUMS
from firmware_host.storage.settings import CARRIED, KEYS, NOT_COPIED, TOKENS, Carried, Keys, Settings

log = logging.getLogger(__name__)

FOLDER = "backups"
_KEPT = 10  # of each kind
_QUIET = 3.0  # seconds since the last card was enrolled
_IN_MEMORY = Path("/dev/shm")


def write_backup(state: Path, target: Path, config: PortableConfig | None = None) -> None:
    """Of one moment, even while a table runs. It needs no room in the state folder."""
    with closing(Database(open_copies(state), state)) as database, unfinished_file(target.parent) as file:
        _write(database, file, config)
        if database.is_all_damaged:
            raise Fault(f"both copies of the data in {state} are damaged. Start the table to repair them.")
        file.replace(target)
        this_system.sync(target.parent)


def backup_to_send(
    state: Path, unsaved: Mapping[str, bytes], config: PortableConfig | None = None
) -> BinaryIO:
    """Of all that a running table knows. The file has no name, so nothing is left of it once it is closed."""

    def written_in(folder: Path | None) -> BinaryIO:
        with unfinished_file(folder) as file, closing(open_with_unsaved(state, unsaved)) as database:
            had_a_sound_copy = not database.is_all_damaged
            _write(database, file, config)
            if had_a_sound_copy and database.is_all_damaged:
                raise Fault("Both copies of the data are damaged. Restart the table to repair them.")
            return this_system.open_to_unlink(file)

    # A backup matters most when the disk is full or read-only. Then only the memory is left.
    for folder in (state, None):
        with suppress(OSError, Unavailable):
            return written_in(folder)
    return written_in(_IN_MEMORY)


def open_with_unsaved(state: Path, unsaved: Mapping[str, bytes]) -> Database:
    """For another thread to read."""
    return Database(with_a_backup(state, open_copies(state)), state, unsaved=unsaved)


def with_a_backup(state: Path, copies: list[Copy]) -> list[Copy]:
    """For what both copies have lost. A damaged copy with no checksums gives nothing."""
    if not (all(copy.damage for copy in copies) and (backup := newest_whole(state))):
        return copies
    if copies[0].format < FIRST_WITH_CHECKSUMS:
        copies[0].close()
    for copy in copies:
        copy.hidden_keys = (TOKENS,)  # the seats' names may be the backup's
    return [*copies, backup]


@contextmanager
def open_sent_backup(sent: BinaryIO, name: str, state: Path) -> Iterator[Copy]:
    """As `open_backup`. SQLite opens only a file with a name."""
    from shutil import copyfileobj

    with unfinished_file(state) as file:
        with file.open("wb") as received:
            copyfileobj(sent, received)
        with closing(open_backup(file, name)) as copy:
            yield copy


def open_backup(file: Path, name: object) -> Copy:
    """Raises Fault unless all of it is sound."""
    with ExitStack() as unless_sound:
        copy = unless_sound.enter_context(closing(open_copy(file, is_a_backup=True)))
        refuse_if_newer(copy, str(name))
        for _ in Database([copy]).scan():
            pass
        if copy.damage:
            raise Fault(
                f"{name} is not a whole backup ({copy.damage}). It is some other file, or was cut short in "
                "copying. Give one that `liars-table backup` wrote."
            )
        unless_sound.pop_all()
    copy.hidden_keys = NOT_COPIED
    return copy


def carried_by(backup: Copy) -> Carried:
    """A backup of format 4 has no such row, but both keys."""
    hidden, backup.hidden_keys = backup.hidden_keys, ()
    try:
        carried, keys = map(Database([backup]).get, (CARRIED, KEYS))
    finally:
        backup.hidden_keys = hidden
    if keys:
        return Carried(msgspec.json.decode(keys, type=Keys).join)
    return msgspec.json.decode(carried, type=Carried) if carried else Carried()


def newest_whole(state: Path) -> Copy | None:
    for file in newest_first(state):
        with suppress(Fault, OSError, Unavailable):
            return open_backup(file, file)
    return None


def newest_first(state: Path) -> list[Path]:
    """They are numbered, since a Pi's clock may be wrong."""
    files = (state / FOLDER).glob("[0-9]*-*.sqlite3")
    return sorted((file for file in files if _number(file)), key=_number, reverse=True)


def next_name(state: Path, kind: str) -> Path:
    return state / FOLDER / f"{max(map(_number, newest_first(state)), default=0) + 1:04}-{kind}.sqlite3"


def back_up_if_possible(state: Path, kind: str = "enrolment") -> None:
    try:
        (state / FOLDER).mkdir(exist_ok=True)
        with locked(state / FOLDER):
            write_backup(state, next_name(state, kind))
        for old in [file for file in newest_first(state) if file.stem.partition("-")[2] == kind][_KEPT:]:
            old.unlink(missing_ok=True)
    except (Fault, OSError, Unavailable) as error:
        log.warning("No backup was made in %s (%s). Check the disk.", state / FOLDER, error)


class Backups:
    """For the daemon: one backup after a run of enrolments, on a thread of its own."""

    def __init__(self, state: Path) -> None:
        self._state, self._is_due = state, False
        self._timer: threading.Timer | None = None
        self._lock = threading.Lock()

    def soon(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._is_due, self._timer = True, threading.Timer(_QUIET, self._make)
        self._timer.start()

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._make()

    def _make(self) -> None:
        with self._lock:
            is_due, self._is_due = self._is_due, False
            if is_due:
                back_up_if_possible(self._state)


def _write(database: Database, file: Path, config: PortableConfig | None) -> None:
    database.freeze()
    rows, head = database.everything()
    carried = Carried(keys.join if (keys := Settings(database).keys()) else "", config)
    own = [StoredRow(CARRIED, head.version, msgspec.json.encode(carried))] * (carried != Carried())
    write_copy(file, chain((row for row in rows if row.key not in NOT_COPIED), own), head)


def _number(file: Path) -> int:
    digits = file.name.partition("-")[0]
    return int(digits) if digits.isdecimal() else 0

"""Backups: each is one whole file. Those that the table makes by itself are in `backups`."""

import logging
import os
import threading
from contextlib import closing, suppress
from pathlib import Path

from firmware_host import Fault
from firmware_host.storage import Unavailable
from firmware_host.storage.copy import Copy
from firmware_host.storage.database import Database
from firmware_host.storage.files import open_copies, open_copy, refuse_if_newer, sync, write_copy

log = logging.getLogger(__name__)

FOLDER = "backups"
_KEPT = 10  # of each kind
_QUIET = 3.0  # seconds since the last card was enrolled


def write_backup(state: Path, target: Path) -> None:
    """Of one moment, even while a table runs. It needs no room in the state folder."""
    from tempfile import mkstemp

    with closing(Database(open_copies(state))) as database:
        for copy in database.copies:
            with copy.noting_damage():
                copy.ask("BEGIN")
            copy.read_head()
        handle, name = mkstemp(prefix=".unfinished-", dir=target.parent)
        os.close(handle)
        try:
            write_copy(Path(name), *database.everything())
            if all(copy.damage for copy in database.copies):
                raise Fault(
                    f"both copies of the data in {state} are damaged. Start the table to repair them."
                )
            Path(name).replace(target)
            sync(target.parent)
        finally:
            Path(name).unlink(missing_ok=True)


def open_backup(file: Path, name: object) -> Copy:
    """Raises Fault unless all of it is sound."""
    copy = open_copy(file, untouched=True)
    refuse_if_newer(copy, str(name))
    for _ in Database([copy]).scan():
        pass
    if copy.damage:
        copy.close()
        raise Fault(
            f"{name} is not a whole backup ({copy.damage}). It is some other file, or was cut short in "
            "copying: give one that `liars-table backup` wrote."
        )
    return copy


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
        self._one_at_a_time = threading.Lock()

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
        with self._one_at_a_time:
            is_due, self._is_due = self._is_due, False
            if is_due:
                back_up_if_possible(self._state)


def _number(file: Path) -> int:
    digits = file.name.partition("-")[0]
    return int(digits) if digits.isdecimal() else 0

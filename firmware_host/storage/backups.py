"""Copies of the database, each one whole file. Those that the table makes by itself are in `backups`."""

import logging
import os
import shutil
import sqlite3
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from firmware_host.storage.damage import FAILURES, cast_suspicion, check, is_damage
from firmware_host.storage.schema import FILE

log = logging.getLogger(__name__)

FOLDER = "backups"
_KEPT = 10  # of each kind
_QUIET = 3.0  # seconds since the last card was enrolled


@contextmanager
def whole_or_not_at_all(target: Path) -> Iterator[Path]:
    """Yields a file beside the target, which takes its place once it is safely on the disk."""
    handle, name = tempfile.mkstemp(prefix=".unfinished-", dir=target.parent)
    try:
        yield Path(name)
        os.fsync(handle)
        Path(name).replace(target)
        sync(target.parent)
    finally:
        os.close(handle)
        Path(name).unlink(missing_ok=True)


def sync(folder: Path) -> None:
    handle = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)


@contextmanager
def reading(state: Path) -> Iterator[sqlite3.Connection]:
    """SQLite writes beside a database in order to read it, so one on a read-only card is read from a copy."""
    with ExitStack() as stack:
        folder = state
        if not os.access(state, os.W_OK):
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="liars-table-")))
            for file in (state / FILE, *state.glob(f"{FILE}-wal")):
                shutil.copyfile(file, folder / file.name)
        yield stack.enter_context(closing(sqlite3.connect(folder / FILE)))


def copy(database: sqlite3.Connection, target: Path) -> None:
    """Of one moment, even while another process writes. A damaged database makes no copy."""
    with whole_or_not_at_all(target) as file, closing(sqlite3.connect(file)) as twin:
        database.backup(twin)
        twin.execute("PRAGMA journal_mode = DELETE")
        check(twin)


def newest_first(state: Path) -> list[Path]:
    """They are numbered, since a Pi's clock may be wrong."""
    files = (state / FOLDER).glob("[0-9]*-*.sqlite3")
    return sorted((file for file in files if _number(file)), key=_number, reverse=True)


def back_up(database: sqlite3.Connection, state: Path, kind: str) -> None:
    (state / FOLDER).mkdir(exist_ok=True)
    before = newest_first(state)
    target = state / FOLDER / f"{_number(before[0]) + 1 if before else 1:04}-{kind}.sqlite3"
    copy(database, target)
    for old in [file for file in before if file.stem.partition("-")[2] == kind][_KEPT - 1 :]:
        old.unlink(missing_ok=True)


def back_up_if_possible(state: Path, kind: str) -> None:
    try:
        with closing(sqlite3.connect(state / FILE)) as database:
            back_up(database, state, kind)
    except (OSError, *FAILURES) as error:
        log.warning("No backup was made in %s (%s). Check the disk.", state / FOLDER, error)
        if is_damage(error):
            cast_suspicion(state)


class Backups:
    """For the daemon: one backup after a run of changes, on a thread of its own."""

    def __init__(self, state: Path) -> None:
        self._state = state
        self._due: str | None = None
        self._timer: threading.Timer | None = None
        self._one_at_a_time = threading.Lock()

    def soon(self, kind: str) -> None:
        if self._timer:
            self._timer.cancel()
        self._due, self._timer = kind, threading.Timer(_QUIET, self._make)
        self._timer.start()

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._make()

    def _make(self) -> None:
        with self._one_at_a_time:
            kind, self._due = self._due, None
            if kind:
                back_up_if_possible(self._state, kind)


def _number(file: Path) -> int:
    digits = file.name.partition("-")[0]
    return int(digits) if digits.isdecimal() else 0

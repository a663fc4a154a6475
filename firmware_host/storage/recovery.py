"""Putting a backup in the database's place. What was there is kept. The caller holds the daemon's lock."""

import logging
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from io import BytesIO
from itertools import count
from pathlib import Path
from typing import BinaryIO

from firmware_host import Fault
from firmware_host.model.entries import Ended
from firmware_host.storage import backups
from firmware_host.storage.damage import FAILURES, SUSPECT, Damaged, check, is_damage
from firmware_host.storage.journal import Journal
from firmware_host.storage.schema import FILE, format_of, migrate
from firmware_host.storage.settings import Settings

log = logging.getLogger(__name__)

WENT_BACK = "The saved data was damaged. The table has gone back to its last backup."
_STARTED_EMPTY = "The saved data was damaged, and there is no backup. Enrol the cards again."
_CHECKED_AT_EVERY_START = 8 << 20  # bytes: a few hundred games


def recover_if_damaged(state: Path) -> None:
    if (trouble := _damage(state)) is None:
        return
    aside = _unused(state, "damaged")
    for backup in filter(_can_be_read, backups.newest_first(state)):
        with suppress(_Unfit), backup.open("rb") as file, _replacing(state, file, aside) as database:
            _note(database, WENT_BACK)
            start = f"starts from {backup}"
            break
    else:
        with _replacing(state, None, aside) as database:
            _note(database, _STARTED_EMPTY)
        start = "has no good backup, and starts empty"
    log.warning("The database is damaged (%s), and is set aside in %s. The table %s.", trouble, aside, start)


def restore(state: Path, backup: BinaryIO, name: str) -> Path | None:
    """Returns where the database that it replaces is kept, if there was one."""
    aside = _unused(state, "damaged" if _damage(state) else "replaced")
    try:
        with _replacing(state, backup, aside, name):
            pass
    except _Unfit as error:
        raise Fault(f"{error} Nothing was changed.") from None
    # Or damage would lead back to a time before this, or to nothing.
    backups.back_up_if_possible(state, "restored")
    return aside if aside.exists() else None


class _Unfit(Exception):
    """This backup will not do."""


def _can_be_read(backup: Path) -> bool:
    try:
        with backup.open("rb") as file:
            while file.read(1 << 20):
                pass
    except OSError:
        return False
    return True


def _damage(state: Path) -> str | None:
    path, suspect = state / FILE, state / SUSPECT
    if not path.exists() or not path.stat().st_size:
        return "it is missing or empty" if backups.newest_first(state) else None
    try:
        with closing(sqlite3.connect(path)) as database:
            if format_of(database):
                check(database, suspect.exists() or path.stat().st_size <= _CHECKED_AT_EVERY_START)
            elif database.execute("SELECT 1 FROM sqlite_master").fetchone():
                raise Damaged("it has no format")
    except FAILURES as error:
        if is_damage(error):
            return str(error)
        raise
    suspect.unlink(missing_ok=True)
    return None


@contextmanager
def _replacing(
    state: Path, backup: BinaryIO | None, aside: Path, name: str = "it"
) -> Iterator[sqlite3.Connection]:
    """Yields the new database, in today's format. The old one is not touched until the new one is whole."""
    with backups.whole_or_not_at_all(state / FILE) as new:
        with new.open("wb") as file:
            shutil.copyfileobj(backup or BytesIO(), file)
        with closing(sqlite3.connect(new, isolation_level=None)) as database:
            if backup:
                _require_fit(database, name)
            migrate(database)
            yield database
        # The log goes first: left beside another database, it would be played into that one.
        for old in (state / f"{FILE}{suffix}" for suffix in ("-wal", "-shm", "-journal", "")):
            if old.exists():
                aside.mkdir(exist_ok=True)
                old.replace(aside / old.name)
                backups.sync(aside)
        (state / SUSPECT).unlink(missing_ok=True)


def _require_fit(database: sqlite3.Connection, name: str) -> None:
    try:
        if not format_of(database, name):
            raise Damaged("it has no format")
        check(database)
    except Fault as error:
        raise _Unfit(error) from None
    except FAILURES as error:
        if not is_damage(error):
            raise
        raise _Unfit(
            f"{name} is not a whole backup ({error}). It is some other file, or was cut short in copying: "
            "give one that `liars-table backup` wrote."
        ) from None


def _note(database: sqlite3.Connection, news: str) -> None:
    """A game that was in play in the backup has since gone on, and its secrets are out."""
    journal = Journal(database)
    if journal.in_play():
        journal.append([Ended()])
    Settings(database).save_news(news)


def _unused(state: Path, word: str) -> Path:
    return next(path for number in count(1) if not (path := state / f"{word}-{number}").exists())

"""Telling a damaged database from a disk that is only full or busy."""

import sqlite3
from contextlib import suppress
from pathlib import Path

import msgspec

from firmware_host.storage.fittings import Fittings
from firmware_host.storage.schema import format_of

#: Left by whoever meets damage, so that the next start checks a database of any size.
SUSPECT = "check-at-next-start"

#: All that reading a database can raise.
FAILURES = (sqlite3.Error, msgspec.DecodeError, UnicodeError)


class Damaged(sqlite3.DatabaseError):
    """Damage that SQLite has read without complaint."""


def is_damage(error: Exception) -> bool:
    name = getattr(error, "sqlite_errorname", None)
    if name is None:  # text that is not UTF-8 is found by Python, and has no name
        return isinstance(error, Damaged | msgspec.DecodeError | UnicodeError | sqlite3.OperationalError)
    # A plain error is a table or a column that is not there.
    return bool(name.startswith("SQLITE_CORRUPT") or name in ("SQLITE_NOTADB", "SQLITE_ERROR"))


def check(database: sqlite3.Connection, thoroughly: bool = True) -> None:
    """Raises what `is_damage` knows. Unless `thoroughly`, it reads only what a start reads."""
    if thoroughly and (verdict := database.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
        raise Damaged(verdict.splitlines()[-1])
    database.execute("SELECT uid, deck, card FROM cards").fetchall()
    database.execute("SELECT entry FROM journal WHERE game = (SELECT max(game) FROM journal)").fetchall()
    if format_of(database) > 1:
        fittings = Fittings(database)
        for read in (fittings.readers, fittings.pulses, fittings.habits, fittings.news):
            read()


def cast_suspicion(folder: Path) -> None:
    with suppress(OSError):
        (folder / SUSPECT).touch()

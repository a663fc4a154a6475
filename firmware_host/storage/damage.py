"""Telling a damaged database from a disk that is only full or busy."""

import sqlite3
from contextlib import suppress
from pathlib import Path

import msgspec

from firmware_host.storage.schema import format_of
from firmware_host.storage.settings import Settings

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
    cards = database.execute("SELECT uid, deck, card FROM cards").fetchall()
    if not all(isinstance(field, str) for card in cards for field in card):
        raise Damaged("a card is not text")
    last_game = "game = (SELECT max(game) FROM journal)"
    database.execute(f"SELECT seq, at + 0, length(entry) FROM journal WHERE {last_game}").fetchall()
    if format_of(database) > 2:
        database.execute("SELECT game, summary FROM summaries LIMIT 0")
    if format_of(database) > 1:
        settings = Settings(database)
        for read in (settings.readers, settings.pulses, settings.preferences, settings.news):
            read()


def cast_suspicion(folder: Path) -> None:
    with suppress(OSError):
        (folder / SUSPECT).touch()

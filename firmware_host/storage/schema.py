"""The database's layout, and the steps from each released format to the next."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from firmware_host import Fault

FILE = "table.sqlite3"

#: Step N takes a database from format N to format N + 1. A released step never changes.
_MIGRATIONS = (
    (
        "CREATE TABLE cards (uid TEXT PRIMARY KEY, deck TEXT NOT NULL, card TEXT NOT NULL)",
        # A Pi has no clock at boot: `seq` gives the order, and `at` is only what the clock claimed.
        """CREATE TABLE journal (
            seq INTEGER PRIMARY KEY, game INTEGER NOT NULL, at REAL NOT NULL, entry TEXT NOT NULL)""",
        "CREATE INDEX journal_by_game ON journal (game)",
    ),
    # From here the journal may hold "ended", too.
    ("CREATE TABLE fittings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",),
    # And from here "taken-back" and "coloured".
    ("CREATE TABLE summaries (game INTEGER PRIMARY KEY, summary TEXT NOT NULL)",),
)
FORMAT = len(_MIGRATIONS)


@contextmanager
def transaction(database: sqlite3.Connection) -> Iterator[None]:
    database.execute("BEGIN IMMEDIATE")
    with database:
        yield


def format_of(database: sqlite3.Connection, what: str = "the state folder") -> int:
    """0 for an empty database. A newer format is refused."""
    found = int(database.execute("PRAGMA user_version").fetchone()[0])
    if found > FORMAT:
        raise Fault(
            f"{what} has format {found}, and this release reads up to {FORMAT}. "
            "A newer Liar's Table wrote it: upgrade to open it. If none did, it is damaged: "
            "move it aside, and restore a backup."
        )
    return found


def migrate(database: sqlite3.Connection) -> None:
    if format_of(database) < FORMAT:
        with transaction(database):
            for step in _MIGRATIONS[format_of(database) :]:
                for statement in step:
                    database.execute(statement)
            database.execute(f"PRAGMA user_version = {FORMAT}")

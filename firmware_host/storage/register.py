"""The card register: which id is which card."""

import sqlite3
from collections.abc import Iterable

from firmware_host.referee.entries import Tag


class Register:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self._version_read = 0

    def tags(self) -> dict[str, Tag]:
        """By id, in the order of their enrolment."""
        self._version_read = self._version()
        rows = self._database.execute("SELECT uid, deck, card FROM cards ORDER BY rowid")
        return {row[0]: Tag(*row) for row in rows}

    def may_have_changed(self) -> bool:
        """Whether another process has written since `tags` was last called."""
        return self._version() != self._version_read

    def add(self, tags: Iterable[Tag]) -> None:
        rows = ((tag.uid, tag.deck, tag.card) for tag in tags)
        self._database.executemany("INSERT INTO cards (uid, deck, card) VALUES (?, ?, ?)", rows)

    def _version(self) -> int:
        return int(self._database.execute("PRAGMA data_version").fetchone()[0])

"""The card register: which id is which card."""

import sqlite3

from firmware_host.model.entries import CardChange, Tag


class Register:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self._version_read = 0

    def tags(self) -> dict[str, Tag]:
        """By id, in the order of their enrolment."""
        self._version_read = self._version()
        rows = self._database.execute("SELECT uid, deck, card FROM cards ORDER BY rowid")
        return {row[0]: Tag.named(*row) for row in rows}

    def may_have_changed(self) -> bool:
        """Whether another process has written since `tags` was last called."""
        return self._version() != self._version_read

    def change(self, change: CardChange) -> None:
        """Within the caller's transaction."""
        self._database.executemany("DELETE FROM cards WHERE uid = ?", ((tag.uid,) for tag in change.forget))
        rows = ((tag.uid, tag.deck, tag.full_name) for tag in change.enrol)
        self._database.executemany("INSERT OR REPLACE INTO cards (uid, deck, card) VALUES (?, ?, ?)", rows)

    def _version(self) -> int:
        return int(self._database.execute("PRAGMA data_version").fetchone()[0])

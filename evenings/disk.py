"""The SD card: real SQLite in memory, which can fill up, turn read-only, or lose power within a store."""

import json
import sqlite3
import zlib
from typing import Any, Literal

from evenings.wire import PowerCut
from firmware_host.daemon.persistence import Persistence
from firmware_host.storage.copy import Copy
from firmware_host.storage.database import Database

Ailment = Literal["full", "read-only"]


class _Connection(sqlite3.Connection):
    writes_until_the_cut: int | None = None

    def executemany(self, sql: str, parameters: Any, /) -> sqlite3.Cursor:
        cursor = super().executemany(sql, parameters)
        if self.writes_until_the_cut is not None:
            self.writes_until_the_cut -= 1
            if not self.writes_until_the_cut:
                raise PowerCut  # an open transaction is rolled back, as it would be at the next start
        return cursor


class Disk:
    """It has one copy of the data. What a second copy adds is tried in tests/decay.py."""

    def __init__(self) -> None:
        self._file = sqlite3.connect(":memory:", isolation_level=None, factory=_Connection)
        self.database = Database([Copy.blank(self._file)])
        self._last_read, self._changes = ("", 0), 0

    def persistence(self) -> Persistence:
        """As a daemon that has just started has it. It makes no backups."""
        return Persistence(self.database, lambda: None)

    def ail(self, ailment: Ailment | None) -> None:
        self._file.execute(f"PRAGMA max_page_count = {1 if ailment == 'full' else 2**30}")
        self._file.execute(f"PRAGMA query_only = {ailment == 'read-only'}")

    def cut_the_power_after(self, writes: int | None) -> None:
        self._file.writes_until_the_cut = writes

    def new_entries(self) -> list[dict[str, Any]]:
        """Those since the last call, read without the journal's own code."""
        if self._changes == (changes := self._file.total_changes):
            return []
        entries = self._entries(after=self._last_read)
        self._changes, self._last_read = changes, max(entries, default=self._last_read)
        return list(entries.values())

    def entries(self) -> list[dict[str, Any]]:
        return list(self._entries(after=("", 0)).values())

    def _entries(self, after: tuple[str, int]) -> dict[tuple[str, int], dict[str, Any]]:
        """By the key of their row, and their line in it."""
        query = "SELECT key, value FROM data WHERE key >= ? AND key LIKE 'journal/%' ORDER BY key"
        return {
            (key.decode(), number): json.loads(line.partition(b" ")[2])
            for key, value in self._file.execute(query, after[:1])
            for number, line in enumerate(zlib.decompress(value).split(b"\n"))
            if (key.decode(), number) > after
        }

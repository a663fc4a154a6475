"""The SD card: real SQLite in memory, which can fill up, turn read-only, or lose power within a store."""

import json
import sqlite3
from typing import Any, Literal

from evenings.wire import PowerCut
from firmware_host.daemon.persistence import Persistence
from firmware_host.storage.schema import migrate

Ailment = Literal["full", "read-only"]


class _Connection(sqlite3.Connection):
    writes_until_the_cut: int | None = None

    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        cursor = super().execute(sql, parameters)
        if self.writes_until_the_cut is not None and sql.startswith("INSERT"):
            self.writes_until_the_cut -= 1
            if not self.writes_until_the_cut:
                raise PowerCut  # an open transaction is rolled back, as it would be at the next start
        return cursor


class Disk:
    def __init__(self) -> None:
        self.database = sqlite3.connect(":memory:", isolation_level=None, factory=_Connection)
        self.database.execute("PRAGMA page_size = 512")  # so that a full card is soon felt
        migrate(self.database)
        self._rows_read = self._changes = 0

    def persistence(self) -> Persistence:
        """As a daemon that has just started has it. It makes no backups."""
        return Persistence(self.database, lambda why: None)

    def ail(self, ailment: Ailment | None) -> None:
        self.database.execute(f"PRAGMA max_page_count = {1 if ailment == 'full' else 2**30}")
        self.database.execute(f"PRAGMA query_only = {ailment == 'read-only'}")

    def cut_the_power_after(self, writes: int | None) -> None:
        self.database.writes_until_the_cut = writes

    def new_entries(self) -> list[dict[str, Any]]:
        """Those since the last call, read without the journal's own code."""
        if self._changes == (changes := self.database.total_changes):
            return []
        entries = self.entries(after=self._rows_read)
        self._changes, self._rows_read = changes, self._rows_read + len(entries)
        return entries

    def entries(self, after: int = 0) -> list[dict[str, Any]]:
        rows = self.database.execute("SELECT entry FROM journal WHERE seq > ? ORDER BY seq", (after,))
        return [json.loads(entry) for (entry,) in rows]

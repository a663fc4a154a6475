"""What is kept beside the cards and the games: the readers, the servo's positions, the preferences."""

import sqlite3
from collections.abc import Mapping
from typing import Any

import msgspec

from firmware_host.model.entries import FoundReader, Preferences
from hardware.readers.kinds import Plug


class Settings:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def readers(self) -> dict[int, Plug]:
        return msgspec.convert(self._read("readers"), dict[int, Plug], str_keys=True)

    def save_readers(self, readers: Mapping[int, FoundReader]) -> None:
        self._write("readers", readers)

    def pulses(self) -> dict[str, int]:
        return msgspec.convert(self._read("revolver"), dict[str, int])

    def save_pulses(self, pulses: Mapping[str, int]) -> None:
        self._write("revolver", pulses)

    def preferences(self) -> Preferences:
        return msgspec.convert(self._read("habits"), Preferences, str_keys=True)

    def save_preferences(self, preferences: Preferences) -> None:
        self._write("habits", preferences)

    def news(self) -> str:
        """What the screens are to say at the next start."""
        return msgspec.convert(self._read("news") or "", str)

    def save_news(self, news: str) -> None:
        self._write("news", news)

    def _read(self, name: str) -> Any:
        row = self._database.execute("SELECT value FROM fittings WHERE name = ?", (name,)).fetchone()
        return msgspec.json.decode(row[0]) if row else {}

    def _write(self, name: str, value: object) -> None:
        row = (name, msgspec.json.encode(value).decode())
        self._database.execute("INSERT OR REPLACE INTO fittings (name, value) VALUES (?, ?)", row)

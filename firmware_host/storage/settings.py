"""What is kept beside the cards and the games: the readers, the servo's positions, the preferences."""

from collections.abc import Mapping
from typing import Any

import msgspec

from firmware_host.model.entries import FoundReader, Preferences
from firmware_host.storage.database import Database
from hardware.readers.kinds import Plug

_SHAPES: Mapping[str, Any] = {
    "readers": dict[int, Plug],
    "revolver": dict[str, int],
    "habits": Preferences,
    "news": str,
}


def key(name: str) -> str:
    return f"config/{name}"


def checked(name: str, value: bytes) -> bytes:
    """Raises KeyError or DecodeError."""
    msgspec.json.decode(value, type=_SHAPES[name])
    return value


class Settings:
    def __init__(self, database: Database) -> None:
        self._database = database

    def readers(self) -> dict[int, Plug]:
        return dict(self._read("readers"))

    def save_readers(self, readers: Mapping[int, FoundReader]) -> None:
        self._write("readers", readers)

    def pulses(self) -> dict[str, int]:
        return dict(self._read("revolver"))

    def save_pulses(self, pulses: Mapping[str, int]) -> None:
        self._write("revolver", pulses)

    def preferences(self) -> Preferences:
        return self._read("habits") or Preferences()

    def save_preferences(self, preferences: Preferences) -> None:
        self._write("habits", preferences)

    def news(self) -> str:
        """What the screens are to say at each start, until somebody has read it."""
        return str(self._read("news") or "")

    def save_news(self, news: str) -> None:
        self._write("news", news)

    def _read(self, name: str) -> Any:
        value = self._database.get(key(name))
        return msgspec.json.decode(value, type=_SHAPES[name]) if value else {}

    def _write(self, name: str, value: object) -> None:
        self._database.put(key(name), msgspec.json.encode(value))

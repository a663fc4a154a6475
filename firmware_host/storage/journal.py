"""The journal of every game. It only grows."""

import sqlite3
import time
from collections.abc import Sequence

import msgspec
from msgspec import Struct

from engine import record
from engine.shapes import Malformed
from firmware_host.model.entries import Began, Ended, Entry, Moved, still_standing

_DECODER: msgspec.json.Decoder[Entry] = msgspec.json.Decoder(Entry)
_UNREADABLE = (msgspec.DecodeError, UnicodeError, TypeError)


class StoredGame(Struct, frozen=True):
    header: record.Header
    entries: Sequence[Entry]  # without what was taken back
    times: Sequence[float]  # by the clock, of all that was stored

    @property
    def moved(self) -> list[Moved]:
        return [entry for entry in self.entries if isinstance(entry, Moved)]

    @property
    def winner(self) -> int | None:
        won = (event for entry in self.moved[-1:] for event in entry.events if event.get("event") == "won")
        return next((event.get("seat") for event in won), None)

    @property
    def finished(self) -> bool:
        return self.winner is not None or Ended() in self.entries

    def as_record(self) -> str:
        return record.write(self.header, (entry.move for entry in self.moved))


class Journal:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def games_begun(self) -> int:
        return int(self._database.execute("SELECT max(game) FROM journal").fetchone()[0] or 0)

    def in_play(self) -> int | None:
        """The number of the game in play. Only the last can be."""
        number = self.games_begun()
        try:
            return number if number and not self.game(number).finished else None
        except Malformed:
            query = """SELECT entry = ? OR entry LIKE '%"event":"won"%' FROM journal ORDER BY seq DESC"""
            (finished,) = self._database.execute(query, (_encoded(Ended()),)).fetchone()
            return None if finished else number

    def append(self, entries: Sequence[Entry]) -> None:
        """Within the caller's transaction."""
        game = self.games_begun()
        for entry in entries:
            game += isinstance(entry, Began)
            row = (game, time.time(), _encoded(entry))
            self._database.execute("INSERT INTO journal (game, at, entry) VALUES (?, ?, ?)", row)

    def game(self, number: int) -> StoredGame:
        """Games are numbered from 1, as they were begun. Raises Malformed."""
        query = "SELECT CAST(at AS REAL), CAST(entry AS BLOB) FROM journal WHERE game = ? ORDER BY seq"
        rows = self._database.execute(query, (number,)).fetchall()
        try:
            entries = [_DECODER.decode(entry) for _, entry in rows]
        except _UNREADABLE as error:
            raise Malformed(f"an entry of game {number} cannot be read ({error})") from None
        if not entries or not isinstance(entries[0], Began):
            raise Malformed(f"game {number} has lost its beginning")
        return StoredGame(entries[0].header, still_standing(entries[1:]), [at for at, _ in rows])


def _encoded(entry: Entry) -> str:
    return msgspec.json.encode(entry).decode()

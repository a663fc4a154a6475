"""The journal of every game. It only grows.

Each entry is a line: the time, a space and its JSON. A row holds a run of one game's lines, compressed.
"""

import time
import zlib
from collections.abc import Sequence

import msgspec
from msgspec import Struct

from engine import record
from engine.shapes import Malformed
from firmware_host.model.entries import Began, Ended, Entry, Moved, still_standing
from firmware_host.storage.database import Database

_DECODER: msgspec.json.Decoder[Entry] = msgspec.json.Decoder(Entry)
LINES_IN_A_ROW = 64  # more would compress better, but each move rewrites the last row
ENTRIES = "journal/"


def game_key(number: int) -> str:
    return f"{ENTRIES}{number:07}/"


def row_key(game: int, place: int) -> str:
    """With the place of the row's first line. Keys give the order, since a Pi has no clock at boot."""
    return f"{game_key(game)}{place:06}"


def game_and_place(key: str) -> tuple[int, int]:
    _, game, place = key.split("/")
    return int(game), int(place)


def packed(lines: Sequence[bytes]) -> bytes:
    return zlib.compress(b"\n".join(lines), level=3)  # a higher level slows each store, and gains little


def unpacked(row: bytes) -> list[bytes]:
    """An empty line stands for one that is lost."""
    try:
        return zlib.decompress(row).split(b"\n")
    except zlib.error:
        return [b""]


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
    def __init__(self, database: Database) -> None:
        self._database = database

    def games_begun(self) -> int:
        return self._last_row()[0]

    def in_play(self) -> int | None:
        """The number of the game in play. Only the last can be."""
        number = self.games_begun()
        try:
            return number if number and not self.game(number).finished else None
        except Malformed:
            last = unpacked(self._last_row()[2])[-1]
            return None if last.endswith(msgspec.json.encode(Ended())) or b'"event":"won"' in last else number

    def append(self, entries: Sequence[Entry]) -> None:
        with self._database.transaction():
            game, place, row = self._last_row()
            lines, changed = unpacked(row), {}
            for entry in entries:
                if isinstance(entry, Began):
                    game, place, lines = game + 1, 0, []
                elif len(lines) >= LINES_IN_A_ROW:
                    place, lines = place + len(lines), []
                lines.append(b"%r %s" % (time.time(), msgspec.json.encode(entry, enc_hook=str)))
                changed[row_key(game, place)] = lines
            for key, lines in changed.items():
                self._database.put(key, packed(lines))

    def game(self, number: int) -> StoredGame:
        """Games are numbered from 1, as they were begun. Raises Malformed."""
        lines: list[bytes] = []
        for key, row in self._database.under(game_key(number)).items():
            if key != row_key(number, len(lines)) or b"" in (more := unpacked(row)):
                raise Malformed(f"game {number} has lost some of its moves")
            lines += more
        try:
            pairs = [line.partition(b" ")[::2] for line in lines]
            times, entries = [float(at) for at, _ in pairs], [_DECODER.decode(entry) for _, entry in pairs]
        except (msgspec.DecodeError, ValueError) as error:
            raise Malformed(f"an entry of game {number} cannot be read ({error})") from None
        if not entries or not isinstance(entries[0], Began):
            raise Malformed(f"game {number} has lost its beginning")
        return StoredGame(entries[0].header, still_standing(entries[1:]), times)

    def _last_row(self) -> tuple[int, int, bytes]:
        key, row = self._database.last(ENTRIES) or (row_key(0, 0), b"")
        return *game_and_place(key), row

"""The journal of every game. It only grows."""

import time
from collections.abc import Sequence

import msgspec
from msgspec import Struct

from engine import record
from engine.shapes import Malformed
from firmware_host.model.entries import Began, Ended, Entry, Moved, still_standing
from firmware_host.storage.database import Database

_DECODER: msgspec.json.Decoder[Entry] = msgspec.json.Decoder(Entry)
_ENTRIES, _SUMMARIES = "journal/", "figures/"
_OLD_SUMMARIES = "history/"  # these count the claims that only a call made known


def game_key(number: int) -> str:
    return f"{_ENTRIES}{number:07}/"


def old_summary_key(number: int) -> str:
    return f"{_OLD_SUMMARIES}{number:07}"


def row(game: int, place: int, at: float, entry: bytes) -> tuple[str, bytes]:
    """A Pi has no clock at boot, so the key gives the order, and `at` is only what the clock claimed."""
    return f"{game_key(game)}{place:06}", b"%r %s" % (at, entry)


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
        return self._last()[0]

    def in_play(self) -> int | None:
        """The number of the game in play. Only the last can be."""
        number = self.games_begun()
        try:
            return number if number and not self.game(number).finished else None
        except Malformed:
            *_, last = self._database.under(game_key(number)).values()
            return None if last.endswith(msgspec.json.encode(Ended())) or b'"event":"won"' in last else number

    def append(self, entries: Sequence[Entry]) -> None:
        with self._database.transaction():
            game, place = self._last()
            for entry in entries:
                game, place = (game + 1, 0) if isinstance(entry, Began) else (game, place + 1)
                self._database.put(*row(game, place, time.time(), msgspec.json.encode(entry, enc_hook=str)))

    def game(self, number: int) -> StoredGame:
        """Games are numbered from 1, as they were begun. Raises Malformed."""
        rows = self._database.under(game_key(number))
        try:
            pairs = [value.partition(b" ")[::2] for value in rows.values()]
            times, entries = [float(at) for at, _ in pairs], [_DECODER.decode(entry) for _, entry in pairs]
        except (msgspec.DecodeError, ValueError) as error:
            raise Malformed(f"an entry of game {number} cannot be read ({error})") from None
        if not entries or not isinstance(entries[0], Began):
            raise Malformed(f"game {number} has lost its beginning")
        if int(max(rows).rpartition("/")[2]) >= len(rows):
            raise Malformed(f"game {number} has lost some of its moves")
        return StoredGame(entries[0].header, still_standing(entries[1:]), times)

    def summaries(self) -> dict[int, bytes]:
        """Of the games that are filed away, by number."""
        return {
            int(key.removeprefix(_SUMMARIES)): row for key, row in self._database.under(_SUMMARIES).items()
        }

    def old_summary(self, number: int) -> bytes | None:
        return self._database.get(old_summary_key(number))

    def last_filed(self) -> int:
        return int((self._database.last(_SUMMARIES) or "0").removeprefix(_SUMMARIES))

    def file_away(self, number: int, summary: bytes) -> None:
        self._database.put(f"{_SUMMARIES}{number:07}", summary)

    def _last(self) -> tuple[int, int]:
        game, place = (self._database.last(_ENTRIES) or "0/0").removeprefix(_ENTRIES).split("/")
        return int(game), int(place)

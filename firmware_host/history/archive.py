"""The finished games of a state folder."""

from contextlib import suppress

import msgspec
from msgspec.structs import replace

from engine.shapes import Malformed
from firmware_host import Fault
from firmware_host.games import GAMES
from firmware_host.history.summary import Summary, summarise
from firmware_host.storage.database import Database
from firmware_host.storage.journal import Journal, StoredGame

_DECODER = msgspec.json.Decoder(Summary)
_AT_A_TIME = 20  # so that a folder with many games from an older release holds no game up


class Archive:
    def __init__(self, database: Database, up_to: int | None = None) -> None:
        """Games after `up_to` are not yet known to be over."""
        self._journal, self._up_to = Journal(database), up_to

    def file_away(self) -> None:
        """The last game is never filed, since it can be taken back."""
        for number in range(self._journal.last_filed() + 1, self._journal.games_begun())[:_AT_A_TIME]:
            self._journal.file_away(number, msgspec.json.encode(self.summary(number), enc_hook=str))

    def summaries(self) -> list[Summary]:
        """Oldest first, without the game in play."""
        rows, numbers = self._journal.summaries(), range(1, self._journal.games_begun() + 1)
        return [
            *filter(None, (self._as_filed(n, rows[n]) if n in rows else self.summary(n) for n in numbers))
        ]

    def summary(self, number: int) -> Summary | None:
        """None for the game in play, and for one of which nothing can be read."""
        try:
            stored = self.finished(number)
            return summarise(number, GAMES[stored.header.game], stored)
        except (Fault, Malformed, LookupError, TypeError):
            return self._as_an_older_release_filed_it(number)

    def finished(self, number: int) -> StoredGame:
        if self._up_to is not None and not 1 <= number <= self._up_to:
            raise Fault(f"no game {number} is over. Pick one from the list.")
        begun = self._journal.games_begun()
        if not 1 <= number <= begun:
            there = f"Its games are 1 to {begun}." if begun else "No game has begun there: check --state."
            raise Fault(f"the state folder has no game {number}. {there}")
        try:
            stored = self._journal.game(number)
        except Malformed as error:
            raise Fault(f"{error}. The disk or an edit has spoilt it; a backup may have it whole.") from None
        if number == begun and not stored.finished:
            raise Fault(
                f"game {number} is still in play, and telling it would give its secrets away. "
                "Finish it, or end it from a seat's menu."
            )
        return stored

    def _as_filed(self, number: int, row: bytes) -> Summary | None:
        """One that is spoilt is made again from the journal."""
        return None if row == b"null" else _decoded(row) or self.summary(number)

    def _as_an_older_release_filed_it(self, number: int) -> Summary | None:
        """Without the game's moves, there is no telling which of its claims should count."""
        if (summary := _decoded(self._journal.old_summary(number) or b"")) is None:
            return None
        players = (replace(player, claims=0, bluffs=0, caught=0) for player in summary.players)
        return replace(summary, players=tuple(players))


def _decoded(row: bytes) -> Summary | None:
    with suppress(msgspec.DecodeError, UnicodeError):
        summary = _DECODER.decode(row)
        if summary.game in GAMES and summary.winner in (None, *summary.seats):
            return summary
    return None

"""The finished games of a state folder."""

from contextlib import suppress
from itertools import chain, islice

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from engine.shapes import Malformed
from firmware_host import Fault
from firmware_host.games import GAMES
from firmware_host.history.stats import AllStats, Totals
from firmware_host.history.summary import Summary, summarise
from firmware_host.storage.database import Database
from firmware_host.storage.journal import Journal, StoredGame
from firmware_host.storage.old_formats import old_summary_key

_SUMMARIES, _TOTALS = "figures/", "figures-in-all"
_DECODER = msgspec.json.Decoder(Summary)
_AT_A_TIME = 20  # so that a folder with many games from an older release delays no game
_A_BATCH = 100  # games
_ANY_GAME = ""


class _TotalsSoFar(Struct):
    """They are stored after each batch of games, so that the stats take no longer as the history grows."""

    up_to: int = 0
    of: dict[str, Totals] = {}  # by game


class Archive:
    def __init__(self, database: Database, up_to: int | None = None) -> None:
        """Games after `up_to` are not yet known to be over."""
        self._database, self._journal, self._up_to = database, Journal(database), up_to

    def store_summaries(self) -> None:
        """Not the last game's, since its end can be taken back."""
        key, _ = self._database.last(_SUMMARIES) or (_key(0), b"")
        due = range(int(key.removeprefix(_SUMMARIES)) + 1, self._journal.games_begun())[:_AT_A_TIME]
        for number in due:
            self._database.put(_key(number), msgspec.json.encode(self.summary(number), enc_hook=str))
        so_far = self._totals_so_far()
        if (up_to := so_far.up_to + _A_BATCH) < due.stop:
            batch = self._between(so_far.up_to + 1, up_to)
            for game in (_ANY_GAME, *GAMES):
                so_far.of.setdefault(game, Totals()).add(_only(game, batch))
            self._database.put(_TOTALS, msgspec.json.encode(replace(so_far, up_to=up_to), enc_hook=str))

    def summaries(self, game: str | None = None, last: int | None = None) -> list[Summary]:
        """Oldest first, without the game in play."""
        ends = range(self._journal.games_begun(), 0, -_A_BATCH)
        batches = (_only(game, self._between(max(1, end - _A_BATCH + 1), end)) for end in ends)
        return list(islice(chain.from_iterable(map(reversed, batches)), last))[::-1]

    def stats(self, game: str | None = None) -> AllStats:
        so_far = self._totals_so_far()
        totals = so_far.of.get(game or _ANY_GAME, Totals())
        totals.add(_only(game, self._between(so_far.up_to + 1, self._journal.games_begun())))
        return totals.ranked()

    def summary(self, number: int) -> Summary | None:
        """None for the game in play, and for one of which nothing can be read."""
        try:
            stored = self.finished(number)
            return summarise(number, GAMES[stored.header.game], stored)
        except (Fault, Malformed, LookupError, TypeError):
            return self._old_summary(number)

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

    def _between(self, first: int, last: int) -> list[Summary]:
        """One that is missing or spoilt is made from the journal."""
        stored = self._database.under(_key(first), stop=_key(last + 1))
        rows = {number: stored.get(_key(number)) for number in range(first, last + 1)}
        found = (_decoded(row) or self.summary(number) for number, row in rows.items() if row != b"null")
        return [summary for summary in found if summary]

    def _totals_so_far(self) -> _TotalsSoFar:
        """Empty, if they are spoilt or count games that the journal has lost."""
        with suppress(msgspec.DecodeError, UnicodeError):
            so_far = msgspec.json.decode(self._database.get(_TOTALS) or b"", type=_TotalsSoFar)
            if so_far.up_to < self._journal.games_begun():
                return so_far
        return _TotalsSoFar()

    def _old_summary(self, number: int) -> Summary | None:
        """Without the game's moves, there is no telling which of its claims should count."""
        if (summary := _decoded(self._database.get(old_summary_key(number)))) is None:
            return None
        players = (replace(player, claims=0, bluffs=0, caught=0) for player in summary.players)
        return replace(summary, players=tuple(players))


def _only(game: str | None, summaries: list[Summary]) -> list[Summary]:
    return [summary for summary in summaries if summary.game == game] if game else summaries


def _key(number: int) -> str:
    return f"{_SUMMARIES}{number:07}"


def _decoded(row: bytes | None) -> Summary | None:
    with suppress(msgspec.DecodeError, UnicodeError):
        summary = _DECODER.decode(row or b"")
        if summary.game in GAMES and summary.winner in (None, *summary.seats):
            return summary
    return None

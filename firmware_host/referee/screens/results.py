"""After a game the screens show, by turns, its winner, the night's standings and its best bluff."""

from collections import Counter

from msgspec.structs import replace

from engine.phrases import _
from firmware_host.model.match import Match
from firmware_host.model.view import Standing, View

TURN = 5.0  # seconds
_PLACES = 6


class Results:
    def __init__(self, match: Match, now: float) -> None:
        self.match, self._since = match, now
        self._bluff = match.best_bluff

    def turns_at(self, now: float) -> float:
        return self._since + TURN * (self._turn(now) + 1)

    def view(self, result: View, standings: Counter[str], now: float) -> View:
        me = Standing(result.me.seat, result.me.name)
        bare = View(me, buttons=result.buttons, green=result.green, red=result.red)
        pages = [result]
        if standings:
            places = tuple((name, str(wins)) for name, wins in standings.most_common(_PLACES))
            pages.append(replace(bare, fact=_("Wins tonight"), tally=places))
        if bluff := self._bluff:
            name = self.match.names[bluff.seat]
            pages.append(replace(bare, fact=_("Best bluff"), headline=(name,), paragraph=bluff.words))
        return pages[self._turn(now) % len(pages)]

    def _turn(self, now: float) -> int:
        return int((now - self._since) / TURN + 1e-9)

"""The lobby: who plays, and what."""

import math
from collections.abc import Callable

from engine.seats import FEWEST_SEATS
from firmware_host.model.asks import Refusal
from firmware_host.model.game_night import GameNight
from firmware_host.model.inputs import Gesture
from firmware_host.model.match import Match
from firmware_host.model.setup import Offer
from firmware_host.model.view import Standing, View
from firmware_host.referee.input.pads import Pads


class Lobby:
    def __init__(self, night: Callable[[], GameNight], pads: Pads) -> None:
        """It opens on the last game and its players."""
        self._night, self._pads, self._offers, last = night, pads, night().setup.offers, night().match
        self.joined = frozenset(last.sight.seats) - last.left if last else frozenset()
        self.choice = max(range(len(self._offers)), key=lambda at: _likeness(self._offers[at], last))
        self._chosen_at = -math.inf

    @property
    def offer(self) -> Offer:
        return self._offers[self.choice]

    def press(self, gesture: Gesture, now: float) -> bool:
        """Says whether the game on offer is to start. Raises Refusal."""
        if gesture.button == "liar":
            raise Refusal("No game yet")
        if gesture.button == "next":
            self.choice, self._chosen_at = (self.choice + 1) % len(self._offers), now
        elif not gesture.held:
            self.joined ^= {gesture.seat}
        elif not gesture.began_before(self._chosen_at):
            players = self.joined | {gesture.seat}
            if len(players) < FEWEST_SEATS:
                raise Refusal("Another player must join first, with OK")
            if shortage := self._shortage(len(players)):
                raise Refusal(f"Cannot start. {shortage}")
            self.joined = players
            return True
        return False

    def view(self, seat: int) -> View:
        game, joined = self.offer.game, seat in self.joined
        enough = len(self.joined) >= FEWEST_SEATS
        shortage = self.shortage
        cure = "enrol cards" if self._pads.working else "find seats"
        can_start = joined and enough and not shortage
        nameless = joined and seat not in self._night().preferences.names
        menu = ("NEXT+OK", f"menu: {cure}" if shortage else "your name, menu" if nameless else "menu")
        also = (("hold OK", "start"), menu) if can_start else (menu,)
        company = f"{len(self.joined)} playing" if enough else "wait for others"
        return View(
            me=Standing(seat, self._night().names[seat]),
            fact=f"is in · {company}" if joined else f"{len(self.joined) or 'nobody'} joined",
            headline=(game.title,),
            details=((game.describe(self.offer.rules),),),
            prompt=shortage or ("Your reader is not answering" if self._pads.is_down(seat) else ""),
            buttons=(("OK", "leave" if joined else "join"), ("NEXT", "other game"), *also),
            green="on" if joined else "off",
        )

    @property
    def shortage(self) -> str | None:
        return self._shortage(max(len(self.joined), FEWEST_SEATS))

    def _shortage(self, players: int) -> str | None:
        game = self.offer.game
        if game.cards.piles and not self._pads.working:
            return "No reader is working"
        return game.cards.shortage(players, self._night().decks.cards_for(game), self.offer.rules)


def _likeness(offer: Offer, match: Match | None) -> int:
    """Settings that no variant has are not compared: they follow the house rules of today."""
    if match is None or offer.game is not match.game:
        return 0
    settings = {setting for variant in offer.game.variants for setting in variant}
    return 1 + sum(getattr(offer.rules, each) == getattr(match.rules, each) for each in settings)

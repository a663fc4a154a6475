"""The lobby: who plays, and what."""

import math

from msgspec import Struct

from engine.game import Rules
from engine.seats import FEWEST_SEATS
from firmware_host.referee.asks import Refusal
from firmware_host.referee.box import Box
from firmware_host.referee.game import AnyTableGame
from firmware_host.referee.house import House
from firmware_host.referee.inputs import Gesture
from firmware_host.referee.match import Match
from firmware_host.referee.pads import Pads
from firmware_host.referee.setup import Setup
from firmware_host.referee.view import Standing, View


class Offer(Struct, frozen=True):
    game: AnyTableGame
    rules: Rules

    def likeness(self, match: Match | None) -> int:
        """Settings that no variant has are not compared: they follow the house rules of today."""
        if match is None or self.game is not match.game:
            return 0
        settings = {setting for variant in self.game.variants for setting in variant}
        return 1 + sum(getattr(self.rules, each) == getattr(match.rules, each) for each in settings)


class Lobby:
    def __init__(self, setup: Setup, last: Match | None, house: House, box: Box, pads: Pads) -> None:
        """It opens on the last game and its players."""
        self._house, self._box, self._pads = house, box, pads
        self.joined = set(last.sight.seats) - last.left if last else set()
        self.offers: list[Offer] = []
        for game in setup.games.values():
            for variant in ({}, *game.variants):
                if (offer := Offer(game, setup.rules(game, variant))) not in self.offers:
                    self.offers.append(offer)
        self._choice = max(range(len(self.offers)), key=lambda at: self.offers[at].likeness(last))
        self._chosen_at = -math.inf

    @property
    def offer(self) -> Offer:
        return self.offers[self._choice]

    def press(self, gesture: Gesture, now: float) -> bool:
        """Says whether the game on offer is to start. Raises Refusal."""
        if gesture.button == "liar":
            raise Refusal("No game yet")
        if gesture.button == "next":
            self._choice, self._chosen_at = (self._choice + 1) % len(self.offers), now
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
        nameless = joined and seat not in self._house.habits.names
        menu = ("NEXT+OK", f"menu: {cure}" if shortage else "your name, menu" if nameless else "menu")
        also = (("hold OK", "start"), menu) if can_start else (menu,)
        company = f"{len(self.joined)} playing" if enough else "wait for others"
        return View(
            me=Standing(seat, self._house.names[seat]),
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
        if game.piles and not self._pads.working:
            return "No reader is working"
        cards = [tag for tag in self._box.enrolled.values() if tag.card in game.piles]
        return game.shortage(players, cards, self.offer.rules)

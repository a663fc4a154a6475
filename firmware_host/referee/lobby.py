"""The lobby: who plays, and what."""

from collections.abc import Iterable, Set
from dataclasses import dataclass

from engine.game import Rules
from engine.seats import FEWEST_SEATS
from firmware_host.referee.asks import Refusal
from firmware_host.referee.entries import Tag
from firmware_host.referee.game import AnyTableGame
from firmware_host.referee.inputs import Gesture
from firmware_host.referee.match import Match
from firmware_host.referee.setup import Setup
from firmware_host.referee.view import Standing, View


@dataclass(frozen=True)
class Offer:
    game: AnyTableGame
    rules: Rules


class Lobby:
    def __init__(self, setup: Setup, last: Match | None, working_pads: Set[int]) -> None:
        """It opens on the last game and its players."""
        self._setup, self._working_pads = setup, working_pads
        self.joined = set(last.sight.seats if last else ())
        self._offers: list[Offer] = []
        offers = [
            Offer(g, setup.rules(g, variant)) for g in setup.games.values() for variant in ({}, *g.variants)
        ]
        again = [Offer(last.game, last.rules)] if last else []
        for offer in offers + again:
            if offer not in self._offers:
                self._offers.append(offer)
        self._choice = self._offers.index(again[0]) if again else 0

    @property
    def offer(self) -> Offer:
        return self._offers[self._choice]

    def press(self, gesture: Gesture, enrolled: Iterable[Tag]) -> bool:
        """Says whether the game on offer is to start. Raises Refusal."""
        if gesture.button == "liar":
            raise Refusal("No game yet")
        if gesture.button == "next":
            self._choice = (self._choice + 1) % len(self._offers)
        elif not gesture.held:
            self.joined ^= {gesture.seat}
        else:
            players = self.joined | {gesture.seat}
            if len(players) < FEWEST_SEATS:
                raise Refusal("Another player must join first, with OK")
            if shortage := self._shortage(len(players), enrolled):
                raise Refusal(f"Cannot start. {shortage}")
            self.joined = players
            return True
        return False

    def view(self, seat: int, enrolled: Iterable[Tag]) -> View:
        game, joined = self.offer.game, seat in self.joined
        enough = len(self.joined) >= FEWEST_SEATS
        shortage = self._shortage(max(len(self.joined), FEWEST_SEATS), enrolled)
        start = (("hold OK", "start"),) if joined and enough and not shortage else ()
        company = f"{len(self.joined)} playing" if enough else "wait for others"
        return View(
            me=Standing(seat, self._setup.names[seat]),
            fact=f"is in · {company}" if joined else f"{len(self.joined) or 'nobody'} joined",
            headline=(game.title,),
            details=((game.describe(self.offer.rules),),),
            prompt=shortage or "",
            buttons=(("OK", "leave" if joined else "join"), ("NEXT", "other game"), *start),
            green="on" if joined else "off",
        )

    def _shortage(self, players: int, enrolled: Iterable[Tag]) -> str | None:
        game = self.offer.game
        if game.cards and not self._working_pads:
            return "No reader is working"
        return game.shortage(players, [tag for tag in enrolled if tag.card in game.cards])

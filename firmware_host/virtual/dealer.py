"""What the virtual table needs for one game: somebody to deal, to play the house's seats, and to coach."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from engine.game import Move
from firmware_host.players.house import Mind
from firmware_host.referee.asks import Refusal
from firmware_host.referee.entries import Tag
from firmware_host.referee.match import Match
from firmware_host.virtual.fingers import Doing, Fingers

#: The cards in a new order, which is the same whenever the same deal is named.
Shuffle = Callable[[Sequence[Tag], str], list[Tag]]


def shuffler(luck: object) -> Shuffle:
    return lambda cards, deal: random.Random(f"{luck} {deal}").sample(cards, len(cards))


class Dealer(ABC):
    """Hands follow from the game's trail, so a take-back gives the cards back by itself."""

    def __init__(self, match: Match, shuffle: Shuffle, rng: random.Random) -> None:
        self.match, self._shuffle, self._rng = match, shuffle, rng
        self._decided: tuple[object, Move] | None = None

    @abstractmethod
    def hand(self, seat: int, step: str) -> list[Tag]: ...

    @abstractmethod
    def advice(self, seat: int, step: str) -> str: ...

    @abstractmethod
    def play_for(self, fingers: Fingers, step: str, mind: Mind) -> Doing:
        """One step that takes more than OK."""

    def step(self, seat: int, at_the_table: str) -> str:
        """It differs from the table's where the players take turns that the table does not hear of."""
        return at_the_table

    def said(self, seat: int) -> str:
        return ""

    def bid_form(self, seat: int, step: str) -> Mapping[str, Any] | None:
        return None

    def bid(self, fingers: Fingers, step: str, bid: Mapping[str, Any]) -> Doing:
        """Raises Refusal."""
        raise Refusal(f"{self.match.game.title} has no bids")

    def _decide(self, mind: Mind, sight: object, hand: Sequence[Tag]) -> Move:
        """Once for each position, however often its fingers are interrupted."""
        cards = [tag.card for tag in hand]
        if self._decided is None or self._decided[0] != (sight, cards):
            self._decided = (sight, cards), mind(sight, cards, self.match.told, self._rng)
        return self._decided[1]

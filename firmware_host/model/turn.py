"""How a computer player is asked for its move, at the table and in a simulation alike."""

import random
from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from engine.game import Move
from firmware_host.model.entries import Strength
from firmware_host.model.game import Told
from firmware_host.model.match import Match


class Turn(Struct, frozen=True):
    """Its bot is handed the seat's sight and hand, and the events so far. A person there knows as much."""

    match: Match
    seat: int
    hand: Sequence[str]
    strength: Strength
    luck: int

    def chance(self, of: str) -> random.Random:
        """The same whenever the same thing is asked, so that a power cut gives no second go."""
        return random.Random(f"{self.luck} {of}")

    def move(self) -> Move:
        return self.match.game.bots().by_strength[self.strength](*self._knowledge())

    def calls_out_of_turn(self) -> bool:
        calls = self.match.game.bots().calls_out_of_turn
        return bool(
            calls and self.match.may_call(self.seat) and calls(self.strength, self.seat, *self._knowledge())
        )

    def _knowledge(self) -> tuple[Any, Sequence[str], Told, random.Random]:
        told = self.match.told
        return self.match.seen_by(self.seat).sight, self.hand, told, self.chance(f"move {len(told)}")

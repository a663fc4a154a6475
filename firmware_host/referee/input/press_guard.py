"""Drops a press that was meant for what the seat's screen showed before."""

import math
from collections.abc import Hashable

from firmware_host.model.inputs import REACTION_TIME, Gesture


class PressGuard:
    def __init__(self) -> None:
        self._questions: dict[int, tuple[Hashable, float]] = {}

    def ask(self, seat: int, question: Hashable, now: float) -> bool:
        """`question` is whatever a press would answer. Says whether it has changed."""
        changed = seat not in self._questions or question != self._questions[seat][0]
        if changed:
            self._questions[seat] = question, now
        return changed

    def lets_through(self, gesture: Gesture, question: Hashable) -> bool:
        asked, since = self._questions[gesture.seat]
        return not gesture.began_before(since + REACTION_TIME if asked == question else math.inf)

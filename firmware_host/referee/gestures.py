"""Makes presses, holds and the two-button chord out of buttons going down and up."""

from dataclasses import dataclass

from firmware_host.referee.cues import earliest
from firmware_host.referee.inputs import Button, Edge, Gesture

HOLD = {"next": 0.45, "ok": 0.7}
REPEAT = 0.18  # NEXT, while it is held


@dataclass
class _Down:
    since: float
    holds_at: float | None
    spent: bool = False  # it became a hold or a chord, so its release does nothing


class Gestures:
    def __init__(self) -> None:
        self._down: dict[tuple[int, Button], _Down] = {}

    @property
    def wake_at(self) -> float | None:
        return earliest(*(down.holds_at for down in self._down.values()))

    def edge(self, edge: Edge) -> Gesture | None:
        seat, button = edge.seat, edge.button
        if button == "liar":
            return Gesture(seat, button, began=edge.at) if edge.down else None
        if not edge.down:
            down = self._down.pop((seat, button), None)
            return Gesture(seat, button, began=down.since) if down and not down.spent else None
        other = self._down.get((seat, "ok" if button == "next" else "next"))
        if other and not other.spent:
            self._down[seat, button] = _Down(edge.at, None, spent=True)
            other.holds_at, other.spent = None, True
            return Gesture(seat, "menu", began=other.since)
        self._down[seat, button] = _Down(edge.at, edge.at + HOLD[button])
        return None

    def holds(self, now: float) -> list[Gesture]:
        held = []
        for (seat, button), down in self._down.items():
            if down.holds_at is not None and down.holds_at <= now:
                down.holds_at = now + REPEAT if button == "next" else None
                held.append(Gesture(seat, button, held=True, began=down.since, repeat=down.spent))
                down.spent = True
        return held

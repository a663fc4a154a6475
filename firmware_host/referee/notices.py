"""Refusals and hints, which stay on a seat's screen for a moment."""

import math
from collections.abc import Mapping
from typing import NamedTuple

_READING_TIME = 3.0
_LIFTED_AFTER = 1.0


class _Notice(NamedTuple):
    text: str
    since: float
    until: float


class Notices:
    def __init__(self) -> None:
        self._shown: dict[int, _Notice] = {}
        self._last_seen: dict[str, float] = {}

    @property
    def wake_at(self) -> float | None:
        return min((notice.until for notice in self._shown.values()), default=None)

    def on(self, seat: int) -> str:
        return self._shown[seat].text if seat in self._shown else ""

    def put(self, seat: int, text: str, now: float, seconds: float = _READING_TIME) -> None:
        self._shown[seat] = _Notice(text, now, now + seconds)

    def hint(self, hints: Mapping[str, tuple[int, str]], now: float) -> None:
        """A card that rests on a pad gets its hint once, and not at every look."""
        self._last_seen = {uid: at for uid, at in self._last_seen.items() if now - at < _LIFTED_AFTER}
        for uid, (seat, text) in hints.items():
            if uid not in self._last_seen:
                self.put(seat, text, now)
            self._last_seen[uid] = now

    def drop(self, seat: int, older_than: float = math.inf) -> None:
        if seat in self._shown and self._shown[seat].since < older_than:
            del self._shown[seat]

    def expire(self, now: float) -> None:
        self._shown = {seat: notice for seat, notice in self._shown.items() if now < notice.until}

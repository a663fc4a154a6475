"""Refusals and hints, which stay on a seat's screen for a moment."""

from typing import NamedTuple

from firmware_host.referee.effects import READING_TIME

_TO_LOOK_UP = 8.0  # seconds, for news that nobody was expecting
_EVERYBODY = 0  # in place of a seat


class _Notice(NamedTuple):
    text: str
    since: float
    until: float


class Notices:
    def __init__(self) -> None:
        self._shown: dict[int, _Notice] = {}

    @property
    def wake_at(self) -> float | None:
        return min((notice.until for notice in self._shown.values()), default=None)

    @property
    def announcement(self) -> str:
        return self._own(_EVERYBODY)

    def on(self, seat: int) -> str:
        return self._own(seat) or self.announcement

    def announce(self, text: str, now: float) -> None:
        """In place of all that is on show."""
        self._shown = {}
        self.put(_EVERYBODY, text, now, _TO_LOOK_UP)

    def put(self, seat: int, text: str, now: float, seconds: float = READING_TIME) -> None:
        """With no text, it takes the last one away."""
        self._shown[seat] = _Notice(text, now, now + seconds if text else now)

    def drop(self, seat: int, older_than: float) -> None:
        if seat in self._shown and self._shown[seat].since < older_than:
            del self._shown[seat]

    def expire(self, now: float) -> None:
        self._shown = {seat: notice for seat, notice in self._shown.items() if now < notice.until}

    def _own(self, seat: int) -> str:
        return self._shown[seat].text if seat in self._shown else ""

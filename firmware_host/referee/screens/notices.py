"""Refusals and hints, which stay on a seat's screen for a moment."""

from typing import NamedTuple

READING_TIME = 3.0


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

    def on(self, seat: int) -> str:
        return self._shown[seat].text if seat in self._shown else ""

    def put(self, seat: int, text: str, now: float, seconds: float = READING_TIME) -> None:
        """With no text, it takes the last one away."""
        self._shown[seat] = _Notice(text, now, now + seconds if text else now)

    def drop(self, seat: int, older_than: float) -> None:
        if seat in self._shown and self._shown[seat].since < older_than:
            del self._shown[seat]

    def expire(self, now: float) -> None:
        self._shown = {seat: notice for seat, notice in self._shown.items() if now < notice.until}

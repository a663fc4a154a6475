"""Whether the table may judge by itself on the cards that an accused player shows."""

from collections.abc import Collection
from typing import Literal

from firmware_host.model.inputs import Look, PadKind
from firmware_host.referee.input.resting_cards import RestingCards
from firmware_host.referee.input.steadiness import Steadiness

# Both in seconds from the last card.
_RAISED_AFTER = 0.6  # which is time for three reads on the slowest reader that repeats
_OVERDUE_AFTER = 15.0  # from then on any seat's OK will do, so that the loser cannot hold the table up


class Doubt:
    def __init__(self) -> None:
        self.is_trusted = False  # the cards come from the console
        self.raised_at = 0.0
        self.wake_at: float | None = None
        self._state: Literal["open", "none", "stands", "overdue"] = "open"
        self._pad: tuple[RestingCards, Steadiness] | None = None

    @property
    def is_ruled_out(self) -> bool:
        return self._state == "none"

    @property
    def stands(self) -> bool:
        return self._state in ("stands", "overdue")

    @property
    def is_overdue(self) -> bool:
        return self._state == "overdue"

    def see(self, look: Look, kind: PadKind, resting: RestingCards, counted: Collection[str]) -> None:
        self._pad = self._pad or (resting, Steadiness(kind))
        self._pad[1].see(look, counted)

    def forget(self) -> None:
        self._pad = None

    def follow(self, uids: Collection[str] | None, counted_at: float, now: float) -> None:
        """`uids` are those that were read, or None while the cards would not settle the matter."""
        self.raised_at, overdue_at, self.wake_at = (
            counted_at + _RAISED_AFTER,
            counted_at + _OVERDUE_AFTER,
            None,
        )
        if uids is None:
            self._state = "open"
        elif self.is_trusted or all(map(self._is_sure_of, uids)):
            self._state = "none"
        elif now < self.raised_at:
            self._state, self.wake_at = "open", self.raised_at
        else:
            self._state, self.wake_at = ("stands", overdue_at) if now < overdue_at else ("overdue", None)
            if self._pad:
                self._pad[1].doubt_the_rest()

    def _is_sure_of(self, uid: str) -> bool:
        return bool(self._pad and self._pad[0].was_clear and self._pad[1].is_steady(uid))

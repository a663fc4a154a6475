"""Hurries the seat on turn. It never moves for anybody."""

from collections.abc import Hashable, Iterator

from engine.phrases import _, ngettext
from firmware_host.model.cues import Cue, Sound, Tell, TimeUp
from firmware_host.referee.screens.notices import Notices

_WARNINGS = (10, 3, 2, 1, 0)  # seconds left


class TurnTimer:
    def __init__(self, notices: Notices) -> None:
        self._notices = notices
        self._turn: Hashable = None
        self._alarms: list[tuple[float, int]] = []  # each with the seconds that are then left

    @property
    def wake_at(self) -> float | None:
        return self._alarms[0][0] if self._alarms else None

    @property
    def is_up(self) -> bool:
        return self._turn is not None and not self._alarms

    def stop(self) -> None:
        self._turn, self._alarms = None, []

    def run(self, seat: int, name: str, turn: Hashable, seconds: int, now: float) -> Iterator[Cue]:
        """It starts again whenever `turn` changes."""
        if turn != self._turn:
            self._turn = turn
            self._alarms = [(now + seconds - left, left) for left in _WARNINGS if left < seconds]
        if due := [left for at, left in self._alarms if at <= now]:
            self._alarms, left = self._alarms[len(due) :], due[-1]
            yield Sound("tick" if left else "chirp")
            if left == _WARNINGS[0]:
                self._notices.put(seat, ngettext("{n} second left", "{n} seconds left", left), now)
            elif not left:
                self._notices.put(seat, _("Time is up!"), now)
                yield Tell(TimeUp(seat), _("{name}'s time is up.", name=name))

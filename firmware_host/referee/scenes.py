"""Plays a scene's beats in time. An outcome leaves the referee only when its beat comes."""

from collections import deque
from collections.abc import Iterable

from engine.game import Round
from firmware_host.referee.cues import HAMMER_TRAVEL, Reaction, Sound, Strike, Tell
from firmware_host.referee.game import Beat
from firmware_host.referee.match import Match
from firmware_host.referee.setup import Setup


class Scenes:
    def __init__(self, setup: Setup) -> None:
        self._servo, self._hurried = setup.servo, setup.fast
        self._waiting: deque[Beat] = deque()
        self.beat: Beat | None = None
        self.beat_ends = 0.0

    def add(self, beats: Iterable[Beat]) -> None:
        self._waiting.extend(beats)

    def hurry(self, now: float) -> None:
        self._hurried = True
        self.beat_ends = min(self.beat_ends, now + HAMMER_TRAVEL)

    def play(self, match: Match, now: float, out: Reaction) -> bool:
        """Starts the beats that are due, and says whether one is still playing."""
        while not (self.beat and now < self.beat_ends):
            if not self._waiting:
                self.beat = None
                return False
            self.beat = beat = self._waiting.popleft()
            hammer = beat.hammer if self._servo else None
            self.beat_ends = now + max(0 if self._hurried else beat.pause, HAMMER_TRAVEL if hammer else 0)
            if hammer:
                out.cues.append(Strike(hammer))
            if beat.tune:
                out.cues.append(Sound(beat.tune))
            # A round is told with the prompts, once the table has reached it.
            events = (event for event in beat.events if not isinstance(event, Round))
            out.cues += (Tell(event, match.tell(event)) for event in events)
        return True

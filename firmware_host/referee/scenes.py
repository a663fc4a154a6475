"""Plays a scene's beats in time. An outcome leaves the referee only when its beat comes."""

from collections import deque
from collections.abc import Iterable

from engine.game import Round
from firmware_host.referee.cues import HAMMER_TRAVEL, Reaction, Sound, Strike, Tell, Tune
from firmware_host.referee.game import Beat
from firmware_host.referee.match import Match
from firmware_host.referee.setup import Setup


class Scenes:
    def __init__(self, setup: Setup) -> None:
        self._servo, self._hurried = setup.servo, setup.fast
        self._waiting: deque[tuple[Beat, Match]] = deque()
        self.beat: Beat | None = None
        self.beat_ends = 0.0
        self.told: Match | None = None  # the game as far as this scene has told it
        self.tune: Tune | None = None  # its latest

    def add(self, beats: Iterable[Beat], before: Match, after: Match) -> None:
        self.told = self.told or before
        self._waiting.extend((beat, after) for beat in beats)

    def hurry(self, now: float) -> None:
        self._hurried = True
        self.beat_ends = min(self.beat_ends, now + HAMMER_TRAVEL)

    def play(self, now: float, out: Reaction) -> bool:
        """Starts the beats that are due, and says whether one is still playing."""
        while not (self.beat and now < self.beat_ends):
            if not self._waiting:
                self.beat = self.told = self.tune = None
                return False
            beat, match = self._waiting.popleft()
            self.beat, self.tune = beat, beat.tune or self.tune
            self.told = match if beat.events else self.told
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

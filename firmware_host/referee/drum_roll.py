"""The wait between the last card of a reveal and its verdict, in which a card too many may still be found."""

from collections import Counter
from collections.abc import Set

from firmware_host.referee.inputs import Look

SECONDS = 2.0
LOOKS = 6


class DrumRoll:
    def __init__(self, now: float, fast: bool) -> None:
        self._began = now
        self.ends = now if fast else now + SECONDS
        self._looks: Counter[int] = Counter()

    def note(self, look: Look) -> None:
        if look.began >= self._began:
            self._looks[look.pad] += 1

    def done(self, pads: Set[int], now: float) -> bool:
        return now >= self.ends and all(self._looks[pad] >= LOOKS for pad in pads)

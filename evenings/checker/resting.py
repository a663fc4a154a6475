"""How long cards have lain on a pad: from before it was asked for a spoken play, or for only a moment."""

from collections import defaultdict
from collections.abc import Callable, Collection, Container

from evenings.checker.reads import LOOKS

_SILENCE = 0.45  # seconds. No reader that repeats a card is silent for so long while it lies there
_A_BRUSH = 0.25  # seconds


class Resting:
    def __init__(self, clock: Callable[[], float]) -> None:
        self.polled: Container[int] = ()
        self.repeating: Container[int] = ()
        #: By pad, the ids that were read before the asking.
        self.perhaps: dict[int | None, set[str]] = defaultdict(set)
        #: Those of them that have been read ever since, each with its misses in a row and its last read.
        self.surely: dict[int | None, dict[str, tuple[int, float]]] = defaultdict(dict)
        self.asked_for: set[str] = set()  # read after an asking that a change of pads has since begun again
        self.lay_there: dict[int | None, set[str]] = defaultdict(set)  # surely, whether lifted since or not
        self._read: dict[tuple[int | None, str], tuple[float, float]] = {}  # first and last
        self._clock, self._since = clock, 0.0

    def begin_again(self, perhaps_too: bool) -> None:
        """The table may have stopped listening, so it knows nothing of what it has read so far."""
        self._since = self._clock()
        self.surely.clear()
        self.lay_there.clear()
        if perhaps_too:
            self.perhaps.clear()
            self.asked_for.clear()
            self._read.clear()

    def was_brief(self, pad: int | None, uid: str) -> bool:
        first, last = self._read.get((pad, uid), (0, 0))
        return (pad in self.polled or pad in self.repeating) and last - first < _A_BRUSH

    def reported(self, pad: int, uids: Collection[str], began: float, asked: bool) -> None:
        polled, known = pad in self.polled, self.surely[pad]
        for uid in uids:
            self._read[pad, uid] = self._read.get((pad, uid), (began,))[0], began
        for uid, (misses, at) in list(known.items()):
            if misses >= LOOKS if polled else began - at > _SILENCE:
                del known[uid]
            else:
                known[uid] = (0, began) if uid in uids else (misses + 1, at)
        if not asked and began > self._since and (polled or pad in self.repeating):
            known |= dict.fromkeys(uids, (0, began))
            self.lay_there[pad] |= {*uids}

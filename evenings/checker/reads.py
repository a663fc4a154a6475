"""Which ids have reached the host for each seat since it was last asked for cards, as seen on the wires."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from evenings.checker.ledger import Told


class Reads:
    def __init__(self, clock: Callable[[], float]) -> None:
        self.surely: dict[int, set[str]] = defaultdict(set)
        self.perhaps: dict[int, set[str]] = defaultdict(set)  # those too, and garbled or untimely ones
        self.prompts: dict[int, tuple[str, int]] = defaultdict(lambda: ("", 0))
        self._clock = clock
        self._since: dict[int, float] = defaultdict(float)

    def note(self, uid: str, began: float, whole: bool, seats: Iterable[int]) -> None:
        """`seats` are those that are told to use this pad."""
        for seat in seats:
            self.perhaps[seat].add(uid)
            if whole and began > self._since[seat]:
                self.surely[seat].add(uid)

    def announced(self, event: Told) -> None:
        if event["event"] == "prompt":
            seat = event["seat"]
            self.prompts[seat] = event["step"], event["cards"]
            if not event["cards"]:
                self.surely[seat], self.perhaps[seat], self._since[seat] = set(), set(), self._clock()
        elif event["event"] == "reader":  # a seat may have been sent to a pad in the middle of a frame
            self._since.update(dict.fromkeys(self._since, self._clock()))

    def button(self, seat: int, button: str, down: bool) -> None:
        """NEXT also throws away a look that is under way, and with no card counted no prompt says so."""
        if button == "next" and not down and not self.prompts[seat][1]:
            self._since[seat] = self._clock()

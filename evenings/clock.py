"""Virtual time. Everybody at the table is a generator that yields the seconds until their next act."""

from collections.abc import Callable, Iterator
from functools import partial
from heapq import heappop, heappush
from itertools import count

Script = Iterator[float]


class Clock:
    def __init__(self) -> None:
        self.now = 0.0
        self._due: list[tuple[float, int, Callable[[], object]]] = []
        self._order = count()

    def read(self) -> float:
        return self.now

    def at(self, moment: float, act: Callable[[], object]) -> None:
        heappush(self._due, (max(moment, self.now), next(self._order), act))

    def begin(self, script: Script) -> None:
        """Runs it as far as its first pause, and the rest in its time."""
        if (seconds := next(script, None)) is not None:
            self.at(self.now + seconds, partial(self.begin, script))

    def step(self) -> None:
        self.now, _, act = heappop(self._due)
        act()

    def let_pass(self, seconds: float) -> None:
        end = self.now + seconds
        while self._due and self._due[0][0] <= end:
            self.step()
        self.now = end

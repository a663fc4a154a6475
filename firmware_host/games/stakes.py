"""What is at stake for the shark in any game, and how it picks a move."""

import math
import random
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import TypeVar

T = TypeVar("T")

_TIMES = [step / 3 for step in range(37)]  # a seat gets one pull, drink or point in each unit of time
_NOISE = 0.03


def one_of_the_best(worths: Mapping[T, float], rng: random.Random) -> T:
    """The noise lets a slightly worse move through, so that moves do not give the hand away."""
    return max(worths, key=lambda move: worths[move] + rng.gauss(0, _NOISE))


def stakes(me: int, to_go: Mapping[int, range], first_wins: bool = False) -> dict[int, float]:
    """What a pull, drink or point for each seat does to one's chance of winning. One's own is 1 or -1.

    `to_go` is how many more may end a seat's game. Later ones are taken to fall on all alike, at random.
    """

    def chance(to_go: Mapping[int, range]) -> float:
        return _of_winning(to_go[me], tuple(to_go[seat] for seat in to_go if seat != me), first_wins)

    now = chance(to_go)
    change = {
        seat: chance({**to_go, seat: range(n.start - 1, n.stop - 1)}) - now for seat, n in to_go.items()
    }
    return {seat: each / abs(change[me]) for seat, each in change.items()}


@lru_cache(256)
def _of_winning(own: range, theirs: tuple[range, ...], first_wins: bool) -> float:
    mine, others = _ended(own), map(_ended, theirs)
    beaten = [math.prod(1 - p if first_wins else p for p in now) for now in zip(*others, strict=True)]
    return sum((mine[t + 1] - mine[t]) * (beaten[t] + beaten[t + 1]) / 2 for t in range(len(_TIMES)))


@cache
def _ended(to_go: range) -> list[float]:
    """The chance that a seat has had them all: before the start, and by each time."""

    def fewer(time: float, than: int) -> float:
        return math.exp(-time) * sum(time**n / math.factorial(n) for n in range(than))

    return [0, *(1 - sum(fewer(time, n) for n in to_go) / len(to_go) for time in _TIMES)]

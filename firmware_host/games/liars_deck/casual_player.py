"""What the shark expects of somebody whom it has not watched yet. The solver guards against them too."""

from collections.abc import Mapping
from functools import cache

from engine.liars_deck import LONGEST_PLAY

#: How many cards, and whether they are false. A true card is never worth wasting on a lie.
MoveKind = tuple[int, bool]
CALL: MoveKind = (0, False)

CALLS = 0.35  # of the plays that they may call
_SIZES = (5, 3, 2)  # how often they play one, two or three cards
_BLUFFS = 0.5  # for each true play of the same size
_RASH = 0.3  # for a play that spends their last true card, and leaves them false ones


def possible_plays(true: int, false: int) -> list[MoveKind]:
    held = ((False, true), (True, false))
    return [(count, lie) for lie, cards in held for count in range(1, min(LONGEST_PLAY, cards) + 1)]


@cache
def casual_plays(true: int, false: int) -> Mapping[MoveKind, float]:
    weights = {(n, lie): _SIZES[n - 1] * (_BLUFFS if lie else 1.0) for n, lie in possible_plays(true, false)}
    if false and (true, False) in weights:
        weights[true, False] *= _RASH
    return {kind: weight / sum(weights.values()) for kind, weight in weights.items()}

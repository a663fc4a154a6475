"""What the games' reviews share. Each has the shark look for mistakes in a finished game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from engine.game import Challenge, Move
from engine.phrases import _
from firmware_host.model.game import Told

# Translators: The shark is the strongest house player. This is shown after a game, beside a mistake.
WOULD_CALL = _("The shark would have called LIAR.")
_CLEAR = 0.1  # a smaller cost may be the shark's own error


class Decision(NamedTuple):
    """A move, with what its maker knew before it."""

    move: Move
    sight: Any
    told: Told
    hand: Sequence[Any]  # if the table knew it


class Mistake(NamedTuple):
    at: int  # which of the moves
    seat: int
    cost: float  # in pulls, drinks or points of one's own
    advice: str


def judged(move: Move, worths: Mapping[Move, float], advice: Callable[[Any], str]) -> tuple[float, str]:
    """What a move cost, and the advice. `advice` words any better move but a call."""
    best = max(worths, key=worths.__getitem__)
    return worths[best] - worths[move], WOULD_CALL if isinstance(best, Challenge) else advice(best)


def would_bid(bid: str) -> str:
    return _("The shark would have bid {bid}.", bid=bid)


def costliest(mistakes: Iterable[Mistake]) -> Iterable[Mistake]:
    """Each player's."""
    clear = (mistake for mistake in mistakes if mistake.cost >= _CLEAR)
    return {mistake.seat: mistake for mistake in sorted(clear, key=lambda mistake: mistake.cost)}.values()

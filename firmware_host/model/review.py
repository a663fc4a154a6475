"""What a game's review.py works with, when it looks for mistakes in a finished game."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from engine.game import Move
from firmware_host.model.game import Told


class Made(NamedTuple):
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


Review = Callable[[Sequence[Made]], Iterator[Mistake]]

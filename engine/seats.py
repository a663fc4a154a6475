"""Turn order. Seats are numbered clockwise, and a game may use any of them."""

from collections.abc import Iterable

FEWEST_SEATS = 2
MOST_SEATS = 6


def clockwise_after(seat: int, among: Iterable[int]) -> tuple[int, ...]:
    """The seats in order, beginning with the next one. `seat` itself, if it is among them, comes last."""
    return tuple(sorted(among, key=lambda other: (other <= seat, other)))


def counter_clockwise_after(seat: int, among: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted(among, key=lambda other: (other >= seat, -other)))


def without(seat: int, among: Iterable[int]) -> tuple[int, ...]:
    return tuple(other for other in among if other != seat)

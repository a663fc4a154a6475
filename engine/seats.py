"""Turn order. Seats are numbered clockwise, and a game may use any of them."""

from collections.abc import Iterable, Sequence

FEWEST_SEATS = 2
MOST_SEATS = 6


def clockwise_after(seat: int, among: Iterable[int]) -> tuple[int, ...]:
    """The seats in order, beginning with the next one. `seat` itself, if it is among them, comes last."""
    return tuple(sorted(among, key=lambda other: (other <= seat, other)))


def counter_clockwise_after(seat: int, among: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted(among, key=lambda other: (other >= seat, -other)))


def counter_clockwise_from(seat: int, among: Sequence[int]) -> int:
    """That seat or, if it is not among them, the next that is."""
    return seat if seat in among else counter_clockwise_after(seat, among)[0]


def without(seat: int, among: Iterable[int]) -> tuple[int, ...]:
    return tuple(other for other in among if other != seat)

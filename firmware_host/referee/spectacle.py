"""What a game shows its onlookers, in no game's terms."""

from collections.abc import Mapping

from msgspec import Struct, field

FACE_DOWN = "back"  # in place of a card's name


class Gauge(Struct, frozen=True):
    label: str
    count: int
    of: int


class Sum(Struct, frozen=True):
    found: str
    bid: int
    holds: bool


class Middle(Struct, frozen=True):
    """What onlookers see in the middle of the table."""

    headline: str
    cards: tuple[str, ...] = ()
    details: tuple[str, ...] = ()
    sums: tuple[Sum, ...] = ()


class Spectacle(Struct, frozen=True):
    middle: Middle
    gauges: Mapping[int, tuple[Gauge, ...]] = field(default_factory=dict)
    cards: Mapping[int, tuple[str, ...]] = field(default_factory=dict)  # before each seat
    revolver: bool = False  # the game uses it

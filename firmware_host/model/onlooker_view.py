"""What onlookers see, in no game's terms. A game gives the table top, and the referee the rest."""

from collections.abc import Mapping

from msgspec import Struct, field

FACE_DOWN = "back"  # in place of a card's name


class Gauge(Struct, frozen=True):
    label: str  # an identifier, which the pages put into words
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


class TableTop(Struct, frozen=True):
    middle: Middle
    gauges: Mapping[int, tuple[Gauge, ...]] = field(default_factory=dict)
    cards: Mapping[int, tuple[str, ...]] = field(default_factory=dict)  # before each seat
    revolver: bool = False  # the game uses it


class Place(Struct, frozen=True):
    seat: int
    name: str
    awaited: bool = False
    out: bool = False
    gauges: tuple[Gauge, ...] = ()
    cards: tuple[str, ...] = ()  # on the table before it
    away: bool = False


class Wins(Struct, frozen=True):
    name: str
    wins: int


class OnlookerView(Struct, frozen=True, kw_only=True):
    phase: str  # lobby, playing or over
    game: str
    title: str
    variant: str
    round: int | None = None
    winner: int | None = None
    revolver: str | None = None
    middle: Middle
    seats: tuple[Place, ...]
    moves: tuple[str, ...] = ()  # the latest first
    standings: tuple[Wins, ...] = ()
    announcement: str = ""

"""All that can happen to the referee."""

from collections.abc import Mapping, Set
from typing import Any, Literal

from msgspec import Struct

from firmware_host.model.entries import CardChange, FoundReader, Preferences, Strength, Tag
from firmware_host.model.setup import Setup

# Both as in `hardware`, which the referee may not import.
Button = Literal["next", "ok", "liar"]
ReaderMode = Literal["polled", "repeats", "once"]

# All in seconds.
HOLD = {"next": 0.45, "ok": 0.7}
STUCK_AFTER = 10.0  # the longest list goes round in half of this
REACTION_TIME = 0.3  # a press that comes sooner after a change was meant for what was on show before it

OWNER = -1  # in place of a seat, for the owner's page

LOOKS = 6  # at a pad that is polled, before a card that they all miss is taken not to be there

#: How often an id that is not enrolled must be read before it is taken for a card.
READS_TO_BELIEVE = {"polled": 2, "repeats": 3, "once": 2}


class PadKind(Struct, frozen=True):
    mode: ReaderMode
    uid_bytes: tuple[int, ...]
    lifted_after: float


class Edge(Struct, frozen=True):
    """A button went down, or came up."""

    seat: int
    button: Button
    down: bool
    at: float


class Gesture(Struct, frozen=True):
    seat: int
    button: Button | Literal["menu"]
    held: bool = False
    #: When the button went down. None from the console, whose presses are never too soon.
    began: float | None = None
    repeat: bool = False  # NEXT is still held

    def began_before(self, moment: float) -> bool:
        return self.began is not None and self.began < moment


class Look(Struct, frozen=True):
    """One look at a pad, or what a pad that only talks has just said. Pads are numbered by their seats."""

    pad: int
    uids: tuple[str, ...]
    began: float


class Glimpse(Struct, frozen=True):
    """Some of the cards of a look that is still under way, so that they need not wait to be counted."""

    pad: int
    uids: tuple[str, ...]
    began: float


class Unheard(Struct, frozen=True):
    """A card came to a pad that was not listened to, and that will not tell of it again."""

    pad: int


class Lifted(Struct, frozen=True):
    """The console knows that a pad is empty, sooner than its reader could tell."""

    pad: int


class PadHealth(Struct, frozen=True):
    pad: int
    working: bool
    trouble: str | None = None
    unplugged: bool = False  # its socket is empty, which is no trouble


class PartsHealth(Struct, frozen=True):
    """What the players must know of the parts other than the pads."""

    buttons: bool = True  # they have come
    shorted: frozenset[int] = frozenset()  # the seats whose screens have a short
    frozen: bool = False  # a short holds the bus, so that no screen can change
    # The kit's seats.
    unplugged: frozenset[int] = frozenset()
    overloaded: frozenset[int] = frozenset()


class Shown(Struct, frozen=True):
    """A picture that was asked for at one time has reached the seat's glass at another."""

    seat: int
    asked_at: float
    at: float


class PadsWired(Struct, frozen=True):
    """The pads are now these, and each will say how it is."""

    kinds: Mapping[int, PadKind]


class PortTapped(Struct, frozen=True):
    reader: FoundReader


class StartGame(Struct, frozen=True):
    game: str
    settings: Mapping[str, Any]


class SeatTheHouse(Struct, frozen=True):
    seat: int
    strength: Strength | None  # None sends it away


class EndGame(Struct, frozen=True):
    pass


class PlayUnsaved(Struct, frozen=True):
    """Go on, though nothing can be stored."""


class Mishap(Struct, frozen=True):
    """It changes a game, so at the table it needs OK from a second seat."""


class TakeBack(Mishap, frozen=True):
    pass


class CallMisdeal(Mishap, frozen=True):
    pass


class Leaves(Mishap, frozen=True):
    seat: int


class HouseTakesOver(Mishap, frozen=True):
    seat: int
    strength: Strength


class ShowAgain(Mishap, frozen=True):
    """The cards of a verdict are not those that were read."""


class Recolour(Mishap, frozen=True):
    seat: int
    deck: str


class Unreadable(Struct, frozen=True):
    seat: int


class TypedBid(Struct, frozen=True):
    seat: int
    words: tuple[str, ...]


class Lay(Struct, frozen=True):
    """All the cards that a seat is asked for, by name: plain ones that it shows, or dealt ones to play."""

    seat: int
    cards: tuple[str, ...]
    face_up: bool


class Nonsense(Struct, frozen=True):
    """A command that could not be understood, and why."""

    reason: str


class ShutDown(Struct, frozen=True):
    pass


class Picked(Struct, frozen=True):
    """An entry of the menu, by its id."""

    option: str


class Filled(Struct, frozen=True):
    """Some fields of the form that the seat is asked for."""

    values: Mapping[str, str | int | bool]
    made: bool = False


class Offered(Struct, frozen=True):
    """A game for the lobby to offer, or some of its options."""

    game: str
    settings: Mapping[str, str | int | bool] = {}


class Named(Struct, frozen=True):
    name: str


class GivenUp(Struct, frozen=True):
    """The seat is to have no phone."""


Touched = Gesture | TypedBid | Lay | Picked | Filled | Offered | Named | GivenUp


class Touch(Struct, frozen=True):
    """What a phone asks for. It comes whole, so that a slow network cannot make a press into a hold."""

    seat: int
    what: Touched
    seen: str | None = None  # what the phone had on show, if it says


class SeatWanted(Struct, frozen=True):
    """By a phone that has the table's key."""

    seat: int
    phone: str
    name: str = ""


class Heard(Struct, frozen=True):
    """A phone is in touch."""

    phone: str


class OwnersOrder(Struct, frozen=True):
    """From the owner's page, which needs no second seat."""

    what: CardChange | Preferences | EndGame | ShutDown


class SetupChanged(Struct, frozen=True):
    """Between games, the owner has saved the house rules or the number of seats."""

    setup: Setup


class PartsLent(Struct, frozen=True):
    """Between games, the doctor has taken the parts for the owner's page, or has given them back."""

    lent: bool


class Opening(Struct, frozen=True):
    """The first input."""

    pads: Mapping[int, PadKind]
    working: Set[int]
    has_a_console: bool = False  # then a program is in charge, and reads no screen
    unplugged: frozenset[int] = frozenset()  # the kit's seats


class Connection(Struct, frozen=True):
    """The network by which phones reach the table. It is "unknown" unless the Wi-Fi is the table's to set."""

    by: Literal["unknown", "own wifi", "wifi", "cable", "soon", "none"] = "unknown"
    name: str = ""  # of a Wi-Fi that is not its own


class Reachable(Struct, frozen=True):
    connection: Connection
    awaits_its_owner: bool = False  # it is set up from the owner's page, which nobody has opened in this run
    wifi_is_changing: bool = False


class CardsChanged(Struct, frozen=True):
    """Another program has enrolled or forgotten cards."""

    enrolled: Mapping[str, Tag]


class NotStored(Struct, frozen=True):
    """The last reaction could not be stored, so it never happened."""

    why: str


class SavingAgain(Struct, frozen=True):
    """All that was played without saving has now been stored."""


class Closing(Struct, frozen=True):
    """The daemon is about to stop: what is stored but not yet told must be told now."""


class Tick(Struct, frozen=True):
    pass


PadNews = Look | Glimpse | Lifted | Unheard | PadHealth | PadsWired | PortTapped
Command = StartGame | SeatTheHouse | EndGame | Mishap | Unreadable | TypedBid | Lay | PlayUnsaved | Nonsense
StorageNews = CardsChanged | NotStored | SavingAgain
FromAPage = Touch | SeatWanted | Heard | OwnersOrder | SetupChanged | Reachable
FromThePanels = Edge | Gesture | PartsHealth | PartsLent | Shown
Input = FromThePanels | PadNews | FromAPage | Command | Opening | StorageNews | Closing | Tick

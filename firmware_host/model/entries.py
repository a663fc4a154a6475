"""What is stored. The journal's entries are kept as JSON, so a change to them is a change of format."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, get_args

from msgspec import Struct

from engine.record import Header

Strength = Literal["tipsy", "regular", "shark"]
STRENGTHS: tuple[Strength, ...] = get_args(Strength)  # weakest first

#: How the table learns a card: from a pad, from its holder who names it, or by dealing it.
CardKind = Literal["tagged", "plain", "dealt"]
CARD_KINDS: tuple[CardKind, ...] = get_args(CardKind)


class Tag(Struct, frozen=True, omit_defaults=True):
    """An enrolled card."""

    uid: str  # empty in a move, for a card that a player named
    deck: str
    card: str
    game: str = ""  # empty for the games whose cards have `bare_names`

    @classmethod
    def named(cls, uid: str, deck: str, full_name: str) -> "Tag":
        game, _, card = full_name.rpartition("/")
        return cls(uid, deck, card, game)

    @property
    def full_name(self) -> str:
        """As it is stored and listed. It tells one game's card from another's of the same name."""
        return f"{self.game}/{self.card}" if self.game else self.card


class CardChange(Struct, frozen=True):
    forget: tuple[Tag, ...] = ()
    enrol: tuple[Tag, ...] = ()


class FoundReader(Struct, frozen=True):
    reader: str
    port: str
    baud: int | None = None


class SeatsFound(Struct, frozen=True):
    readers: Mapping[int, FoundReader]


class HousePlayer(Struct, frozen=True):
    strength: Strength
    name: str


class Preferences(Struct, frozen=True):
    """What the players have chosen in the lobby."""

    names: Mapping[int, str] = {}  # of those who have picked one
    regulars: tuple[str, ...] = ()  # the latest first
    mute: bool = False
    family: bool = False
    night: Mapping[str, int] | None = None  # the wins before the last game, or None between nights
    turn_timer: int | None = None  # None is as the config says
    phones: bool = False  # where the config leaves them to the menu
    house: Mapping[int, HousePlayer] = {}  # by seat
    plays_next: tuple[int, ...] = ()  # the seats that are counted in, besides the last game's players


class Seated(Struct, frozen=True):
    """A phone has a seat, or has it no longer."""

    seat: int
    phone: str = ""  # its token's digest, which is of no use as a token


class NewsRead(Struct, frozen=True):
    """Somebody has seen the notice about the stored data."""


Change = CardChange | SeatsFound | Preferences | Seated | NewsRead


class Pause(Struct, frozen=True):
    """A step at which the table waits though the rules do not, such as the deal."""

    step: str
    seats: tuple[int, ...] = ()
    before_round: bool = False  # the next round is not told until this step is over


class Began(Struct, frozen=True, tag="began"):
    header: Header


class CardsChosen(Struct, frozen=True, tag="cards"):
    """The game has these in place of tagged ones. It is no rule, so it is not in the header."""

    cards: CardKind


class Dealt(Struct, frozen=True, tag="dealt"):
    hands: Mapping[int, tuple[str, ...]]  # secret. An empty one takes a hand away, which voids the round


class Moved(Struct, frozen=True, tag="moved"):
    move: dict[str, Any]
    events: tuple[dict[str, Any], ...]
    tags: tuple[Tag, ...] = ()  # the cards that were read for it
    seat: int | None = None  # whose cards they were


class Paused(Struct, frozen=True, tag="paused"):
    pause: Pause | None


class Ended(Struct, frozen=True, tag="ended"):
    """The game was given up."""


class TakenBack(Struct, frozen=True, tag="taken-back"):
    moves: int


class Coloured(Struct, frozen=True, tag="coloured"):
    decks: Mapping[int, str]


class HouseSits(Struct, frozen=True, tag="house-sits"):
    """From here on a house player has the seat."""

    seat: int
    player: HousePlayer
    luck: int  # secret. Its choices follow from this, so a power cut or a take-back gives it no second go


class HouseDealt(Struct, frozen=True, tag="house-dealt"):
    """The real cards that somebody has tapped for a house player."""

    seat: int
    tags: tuple[Tag, ...] = ()  # before format 5, with no ids if the table dealt them


Entry = Began | CardsChosen | Dealt | Moved | Paused | Ended | TakenBack | Coloured | HouseSits | HouseDealt


def still_standing(entries: Iterable[Entry]) -> list[Entry]:
    """Without the moves that were taken back, and the pauses that followed them."""
    standing: list[Entry] = []
    for entry in entries:
        if not isinstance(entry, TakenBack):
            standing.append(entry)
        elif moves := [at for at, each in enumerate(standing) if isinstance(each, Moved)][-entry.moves :]:
            standing[moves[0] :] = (each for each in standing[moves[0] :] if isinstance(each, Coloured))
    return standing

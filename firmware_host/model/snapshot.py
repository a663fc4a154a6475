"""What the referee lets the rest of the program see. Each snapshot is of the game as far as it is told."""

from collections.abc import Mapping, Sequence, Set
from typing import Any, Literal

from msgspec import Struct

from engine.game import Round
from firmware_host.model.decks import Decks
from firmware_host.model.entries import HousePlayer, Preferences
from firmware_host.model.game import AnyTableGame, Moment, Names, Position, Progress
from firmware_host.model.inputs import Button, PadKind
from firmware_host.model.menu import Page
from firmware_host.model.onlooker_view import OnlookerView
from firmware_host.model.setup import Offer, Setup
from firmware_host.model.view import View

#: Counting is a moment spent on a pad: the rest of a look that has found a card, or the first looks for
#: cards that lay there already. House is the moment before a house player moves with no pause.
Phase = Literal["lobby", "answering", "counting", "house", "awaiting-rivals", "drum-roll", "scene", "over"]


class LobbySnapshot(Struct, frozen=True):
    offer: Offer
    joined: frozenset[int]
    shortage: str | None


class TableSnapshot(Struct, frozen=True):
    """Nothing in it is secret."""

    setup: Setup
    phase: Phase
    names: Names
    steps: Mapping[int, str]  # by seat
    pad_for: Mapping[int, int | None]  # by seat
    pads: Mapping[int, PadKind]
    pads_down: frozenset[int]
    without_a_panel: frozenset[int]
    empty_sockets: frozenset[int]  # the kit's, at which nobody plays
    pulled_out: frozenset[int]  # the kit's seats that are unplugged, and that a person has in the game
    stuck: Sequence[tuple[int, Button]]
    decks: Decks
    held: bool  # an unfinished game, which this table cannot resume, has the cards
    games_begun: int
    games_over: int
    preferences: Preferences
    takes_phones: bool
    phones: Mapping[int, str]  # by seat, the digest of its phone's token
    phones_waiting: frozenset[str]  # for a seat that they have asked for
    silent: frozenset[int]  # the seats whose phones have not been heard from
    free: frozenset[int]
    cannot_save: str  # why
    house: Mapping[int, HousePlayer]  # by seat
    lobby: LobbySnapshot | None
    game: AnyTableGame | None
    position: Position[Any] | None
    round: Round | None  # the one that is under way
    is_being_checked: bool  # by the doctor, so that no game can begin
    wifi_is_changing: bool  # nor can one then

    @property
    def is_settled(self) -> bool:
        """The table waits for nothing but the players."""
        return self.phase in ("lobby", "answering", "over")

    @property
    def in_play(self) -> bool:
        return self.phase not in ("lobby", "over")


class SeatInGame(Struct, frozen=True):
    game: AnyTableGame
    position: Position[Any]  # with this seat's own sight
    progress: Progress
    counted: Set[str]  # the ids of the cards that it is laying down
    hand: Sequence[str] | None  # if the table deals


class SeatSnapshot(Struct, frozen=True):
    """What one player may know."""

    seat: int
    view: View
    step: str
    page: Page | None  # of a menu that has its screen
    has_startup_notice: bool
    in_game: SeatInGame | None


class ToLay(Struct, frozen=True):
    """The cards that a phone is to name or pick, which it then sends all at once."""

    command: Literal["show", "play"]
    words: str
    cards: Mapping[str, int]  # how many of each there can be
    fewest: int
    most: int
    alone: Sequence[str]
    picked: Sequence[str] = ()  # so far on the seat's panel, or before a verdict was taken back


class Helping(Struct, frozen=True):
    """A step of a house player, or of a seat that is away, which this seat may take for it."""

    seat: int
    progress: Progress
    table_may_deal: bool = False  # in place of the cards that are asked for


class PhoneSnapshot(Struct, frozen=True):
    """What a seat's phone needs beside that. The owner's page has one too, for its menu."""

    view: View  # it never blanks
    page: Page | None
    seen: str  # changes whenever a touch would mean something else
    may_call: bool = False  # LIAR
    to_lay: ToLay | None = None
    moment: Moment[Any] | None = None  # of a game, between its scenes
    may_say_wrong_card: bool = False
    helping: Helping | None = None
    missed: int | None = None  # a seat that is away, and that the game waits for
    may_go_on_without: bool = False  # that seat
    verdict: OnlookerView | None = None  # the last, for that page of the menu

"""What the table needs to know of a game. Game code is handed an onlooker's sight, never the state."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, cast

from msgspec import Struct
from msgspec.structs import replace

from engine.game import Event, Events, Game, Misdealt, Move, RulesT, SightT, Verdict, plain
from engine.phrases import _
from engine.record import read_rules
from firmware_host.model.asks import Actions, Ask, Refusal
from firmware_host.model.cues import Hammer, Tune
from firmware_host.model.entries import CardKind, Pause, Strength, Tag
from firmware_host.model.form import Draft, Values
from firmware_host.model.moves import Made, events_of
from firmware_host.model.onlooker_view import Middle, TableTop
from firmware_host.model.teaching import Teaching
from firmware_host.model.view import Picture, View
from firmware_host.model.words import folded

Names = Mapping[int, str]
TableRules = Mapping[str, Mapping[str, Any]]  # by game, the settings as the config has them
Told = Sequence[Event]  # a game's events so far

_REMEMBERED = 300  # events


def lately(told: Told) -> Told:
    """As far back as a bot or a page looks, so that a move takes no longer in a long game."""
    return told[-_REMEMBERED:]


class Position(Struct, Generic[SightT], frozen=True):
    sight: SightT
    names: Names
    pause: Pause | None
    decks: Mapping[int, str]  # where each seat has a deck of its own, those that are known so far
    left: frozenset[int]  # those who are out because they went
    family: bool  # no bang, and "out" for "dead"
    house: frozenset[int] = frozenset()  # the seats of house players
    cards: CardKind = "tagged"

    def owner_of(self, deck: str) -> int | None:
        # A deck's name is typed by people, so "Red" and "red" are one colour.
        return next((seat for seat, own in self.decks.items() if folded(own) == folded(deck)), None)


class Progress(Struct, frozen=True):
    """How far a seat has got with what it was asked."""

    ask: Ask
    count: int = 0
    faces: tuple[Any, ...] = ()  # the counted cards, if they are face up
    trouble: str | None = None  # why they cannot be taken
    draft: Draft | None = None
    awaited: bool = False
    needs_ok: bool = False  # its pad is lost, so it must confirm the cards that it hands in with the others
    complete: bool = False  # its cards would make a move as they are
    doubted: bool = False  # but one of them may be a stray
    may_vouch: bool = False  # its OK would bring the verdict on the cards that are being shown


class Moment(Struct, Generic[SightT], frozen=True):
    position: Position[SightT]
    progress: Mapping[int, Progress]
    callers: tuple[int, ...] = ()  # who has pressed LIAR, while the table waits for others
    drum_roll: bool = False


class Calls(Struct, frozen=True):
    """The seats that pressed LIAR together, in the order in which they did."""

    seats: tuple[int, ...]
    composing: frozenset[int]  # who had begun to key something in when the first one did
    closed: bool = False  # the time for others to join in is up


class Beat(Struct, frozen=True):
    """A moment of a scene. While a scene plays, the table takes no input."""

    events: Events = ()
    tune: Tune | None = None
    hammer: Hammer | None = None
    pause: float = 0  # for suspense or for reading
    view: Callable[[int], View] | None = None  # by seat; None leaves the screens as they are
    middle: Middle | None = None  # for onlookers, in place of the game as far as it has been told


class Undo(Struct, frozen=True):
    moves: int
    what: str  # a noun phrase
    then: Pause | None = None


class Claim(Struct, frozen=True):
    """A play or a bid, as it is known once the game is over."""

    seat: int
    bluff: bool
    boldness: float = 0  # how far from the truth, to compare with others of the same game
    describe: Callable[[], str] = str  # called only for the best bluff, since making phrases is slow
    challenger: int | None = None
    #: The table cannot judge every claim of its kind without a call, as with a spoken one. Counting only
    #: those that it can would make it seem that every bluff is caught.
    needed_a_call: bool = False

    @property
    def words(self) -> str:
        return self.describe()


class Pile(Struct, frozen=True):
    """The cards of one kind in a deck."""

    name: str  # of one such card, as a label
    plural: str
    counted: Callable[[int], str]  # as in "6 queens"
    count: int  # 0 for a card that a variant adds
    picture: Picture | None = None


class PrintedDeck(Struct, frozen=True):
    """A deck for `liars-table print`. Its pictures are the symbols in the game's art.svg."""

    colours: Mapping[str, str]  # by card, as #rrggbb
    advice: Sequence[str] = ()  # paragraphs for whoever makes it


class Setting(Struct, frozen=True):
    """One of the rules' settings, as the lobby offers it."""

    title: str
    #: Each value, with its name and what it means to somebody who has read nothing.
    values: Mapping[Any, tuple[str, str]]


def at_once(before: Position[Any], after: Position[Any], events: Events) -> Sequence[Beat]:
    return [Beat(events, "win" if after.sight.winner else "move" if events else None)]


def undo_a_bid(position: Position[Any], moves: Sequence[Made]) -> Undo:
    if (last := moves[-1]).seat and last.move.__struct_config__.tag == "bid":
        return Undo(1, _("{name}'s bid", name=position.names[last.seat]))
    raise Refusal(_("Only this round's bids, until a call"))


def unvoided(moves: Sequence[Made], verdicts: tuple[type[Event], ...] = (Verdict,)) -> list[Made]:
    """Without the verdicts that a misdeal came straight after."""
    kept: list[Made] = []
    for made in moves:
        if made.events and isinstance(made.events[0], Misdealt):
            while kept and any(isinstance(event, verdicts) for event in kept[-1].events[-1:]):
                kept.pop()
        kept.append(made)
    return kept


def called_claims(moves: Sequence[Made], rules: Mapping[str, Any]) -> list[Claim]:
    verdicts = (event for event in events_of(unvoided(moves)) if isinstance(event, Verdict))
    return [
        Claim(each.accused, each.lie, challenger=each.challenger, needed_a_call=True) for each in verdicts
    ]


def best_bluff(claims: Iterable[Claim]) -> Claim | None:
    """Of those that nobody called: the boldest, and of equals the last."""
    uncalled = [claim for claim in claims if claim.bluff and claim.challenger is None]
    return max(reversed(uncalled), key=lambda claim: claim.boldness, default=None)


class Steps(Struct, Generic[SightT], frozen=True):
    """How the game goes at the table."""

    chance: Callable[[SightT, random.Random], Move | None]
    ask: Callable[[Position[SightT], int], Ask]
    #: What LIAR does, or None to wait for other challengers. Raises Refusal against the latest caller.
    challenge: Callable[[Position[SightT], Calls], Actions | None]
    pause_after: Callable[[Events], Pause | None] = lambda events: None
    typed_bid: Callable[[Position[SightT], int, Sequence[str]], Actions] | None = None
    #: What taking back would undo, given the moves so far. Raises Refusal.
    undo: Callable[[Position[SightT], Sequence[Made]], Undo] = undo_a_bid
    #: The step at which the cards of a verdict are shown again, if they can be now.
    show_again: Callable[[Position[SightT]], Pause | None] | None = None
    #: Who has just lost a verdict on cards that still lie face up, and so may say that one is wrong.
    just_lost: Callable[[Position[SightT]], Sequence[int]] = lambda position: ()
    corrections: tuple[type[Move], ...] = ()  # moves whose cards replace the last that were laid


class Screens(Struct, Generic[SightT], frozen=True):
    """What the seats and the onlookers see of it."""

    view: Callable[[Moment[SightT], int], View]
    table_top: Callable[[Moment[SightT]], TableTop] = lambda moment: TableTop(Middle(""))
    #: How these events are told, from the positions before and after them.
    scene: Callable[[Position[SightT], Position[SightT], Events], Sequence[Beat]] = at_once
    #: A seat's screen while it holds OK. This alone is handed that seat's own sight.
    peek: Callable[[Position[SightT], int], View | None] | None = None
    #: A verdict, to be looked at later, from the position after the last of `verdict_events`.
    verdict: Callable[[Position[SightT], int], View] | None = None
    verdict_events: tuple[type[Event], ...] = (Verdict,)


class Story(Struct, Generic[SightT], frozen=True):
    """How it is told, as it goes and afterwards."""

    tell: Callable[[Event, Names, bool], str | None]  # the last is family mode
    rules: str  # in a paragraph, for the pages
    #: From a finished game's stored moves and rules. Claims whose truth is not known are left out.
    claims: Callable[[Sequence[Made], Mapping[str, Any]], list[Claim]] = called_claims
    #: Each seat's cards at one of a finished game's moves, as far as they ever became known.
    open_cards: Callable[[Sequence[Made], int, SightT], Mapping[int, Sequence[str]]] = lambda *_: {}
    #: The events as a story tells them, where `Steps.corrections` can replace a verdict.
    corrected: Callable[[Iterable[Event]], Iterable[Event]] = lambda events: events
    #: A move's events once the game is over, with the cards that went down unseen.
    face_up: Callable[[Made], Events] = lambda made: made.events
    #: `rules` under these settings, in pieces that each fit a panel. Without it they are cut up, in English.
    pages: Callable[[Any], Iterable[str]] | None = None


class Figures(Struct, Generic[RulesT], frozen=True):
    """Numbers for each kind of card, which an owner corrects to match their box."""

    setting: str  # of the rules, which has the corrections by card and then by figure
    ranges: Mapping[str, range]  # by figure. The one called "cards" is the size of that pile
    of: Callable[[RulesT, Any, Any], int]  # given a card and a figure


class Cards(Struct, Generic[RulesT, SightT], frozen=True):
    """The cards that it is played with."""

    piles: Mapping[str, Pile] = {}  # by card
    #: The names that enrolment offers. A deck that is named after a pile of none is that one card.
    decks: Sequence[str] = ()
    deck_words: Mapping[str, str] = {}  # how those are shown, since they are stored in English
    #: What is lacking for so many players, given the enrolled cards of this game.
    shortage: Callable[[int, Sequence[Tag], RulesT], str | None] = lambda *_: None
    #: How many cards a seat holds at a moment when it may be asked for them. The table deals it as many.
    held: Callable[[SightT, int], int] = lambda sight, seat: 0
    #: What a seat's cards come from, if that is not all of the piles.
    pack: Callable[[SightT, int], Mapping[Any, int]] | None = None
    needs: Mapping[CardKind, Mapping[str, Any]] = {}  # the settings that a kind of cards fixes
    box: Callable[[RulesT, int], list[Tag]] | None = None  # see games/box.py
    own_decks: bool = False  # each seat has a deck of its own
    other_names: Mapping[str, str] = {}  # that a card list may use
    #: Stored and listed without the game's name. Only for games that were released so.
    bare_names: bool = False
    printed: PrintedDeck | None = None
    figures: Figures[RulesT] | None = None

    def pack_of(self, sight: SightT, seat: int) -> Counter[str]:
        whole = {card: pile.count for card, pile in self.piles.items()}
        return +Counter(self.pack(sight, seat) if self.pack else whole)

    def figures_under(self, rules: RulesT) -> dict[str, dict[str, int]]:
        """By card, and then by figure."""
        if (figures := self.figures) is None:
            return {}
        return {card: {name: figures.of(rules, card, name) for name in figures.ranges} for card in self.piles}

    def piles_under(self, rules: RulesT) -> Mapping[str, Pile]:
        figures = self.figures_under(rules)
        return {
            card: replace(pile, count=figures.get(card, {}).get("cards", pile.count))
            for card, pile in self.piles.items()
        }


#: It is handed its seat's sight, its own hand and the events so far, and nothing else.
Bot = Callable[[Any, Sequence[Any], Told, random.Random], Move]


class Bots(Struct, frozen=True):
    """Its computer players."""

    by_strength: Mapping[Strength, Bot]
    #: Given a strength and a seat, and then what a bot is.
    calls_out_of_turn: Callable[[Strength, int, Any, Sequence[Any], Told, random.Random], bool] | None = None
    #: For `house-move`, given a sight, a seat and a hand. It refuses a question that has no answer, and
    #: returns a move that leaves no choice.
    vet: Callable[[Any, int, Sequence[Any]], Move | None] = lambda sight, seat, hand: None
    keyed: Callable[[Move], Values] = plain  # what a simulated player makes the move's form show


class TableGame(Struct, Generic[RulesT, SightT], frozen=True, kw_only=True):
    engine: Game[RulesT, Any, SightT]
    title: str
    steps: Steps[SightT]
    screens: Screens[SightT]
    story: Story[SightT]
    cards: Cards[RulesT, SightT] = Cards()
    settings: Mapping[str, Setting] = {}  # the game's options in the lobby, by their names in the rules
    describe: Callable[[RulesT, CardKind | None], str] = lambda rules, cards: ""
    in_short: Callable[[RulesT], str] | None = None  # if that can be longer than a line of a screen
    bots: Callable[[], Bots]  # loaded only when one plays
    teaching: Callable[[], Teaching] | None = None  # likewise. Without it, the rules are `Story.rules`
    followed: Mapping[str, Any] = {}  # the settings under which the table hears every move, as a bot must
    first_offer: Mapping[str, Any] = {}  # of the lobby, where it differs from the rules' defaults

    @property
    def name(self) -> str:
        return self.engine.name

    def rules_of(self, table_rules: TableRules) -> RulesT:
        """Raises Malformed."""
        return cast(RulesT, read_rules(self.engine, table_rules.get(self.name, {}), f"rules.{self.name}"))

    def tag(self, uid: str, deck: str, card: str) -> Tag:
        return Tag(uid, deck, card, "" if self.cards.bare_names else self.name)

    def owns(self, tag: Tag) -> bool:
        return tag.card in self.cards.piles and tag.game == ("" if self.cards.bare_names else self.name)


AnyTableGame = TableGame[Any, Any]

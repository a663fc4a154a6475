"""One game at the table: the engine's state and the table's own notes, as folded from the journal."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from engine.game import Event, Events, Left, Misdealt, Move, Round, Rules, Sight, Won
from engine.record import Header, read_move, read_rules
from engine.shapes import Malformed, unknown
from firmware_host.model.asks import Ask, Confirm, Refusal
from firmware_host.model.entries import (
    CardKind,
    CardsChosen,
    Coloured,
    Dealt,
    Ended,
    Entry,
    HouseDealt,
    HouseSits,
    Moved,
    Pause,
    Paused,
    Tag,
    TakenBack,
    still_standing,
)
from firmware_host.model.game import AnyTableGame, Calls, Claim, Names, Position, Told, best_bluff, lately
from firmware_host.model.moves import Made
from firmware_host.model.words import as_shown


class Match(Struct, frozen=True, dict=True):
    game: AnyTableGame
    header: Header
    rules: Rules
    names: Names
    state: Any
    family: bool = False
    trail: tuple[Entry, ...] = ()  # without what was taken back
    made: tuple[Made, ...] = ()  # the trail's moves
    told: Events = ()  # their events
    pause: Pause | None = None
    round: Round | None = None
    used: frozenset[str] = frozenset()  # ids, since the cards were last gathered in
    last_laid: frozenset[str] = frozenset()
    decks: Mapping[int, str] = field(default_factory=dict)
    left: frozenset[int] = frozenset()
    latest: Event | None = None  # the last thing that happened
    judged: Position[Any] | None = None  # as it stood at the last verdict
    ended: bool = False
    house: Mapping[int, HouseSits] = field(default_factory=dict)
    cards: CardKind = "tagged"
    hands: Mapping[int, tuple[str, ...]] = field(default_factory=dict)  # those that the table knows
    gathered: int = 0  # the move at which the last hands were given up
    house_cards: Mapping[str, int] = field(default_factory=dict)  # by id, the seat that each was tapped for
    is_void: bool = False  # a hand was taken away, so a misdeal follows the punishment that is due
    table_deals: bool = False  # for the house, since no person is left in the game

    @classmethod
    def begin(cls, game: AnyTableGame, header: Header, family: bool = False) -> "Match":
        rules = read_rules(game.engine, header.rules)
        return cls(game, header, rules, names_in(header), game.engine.begin(header.seats, rules), family)

    @classmethod
    def fold(
        cls, games: Mapping[str, AnyTableGame], header: Header, entries: Iterable[Entry], family: bool = False
    ) -> "Match":
        """Raises Malformed or IllegalMove if the entries do not replay."""
        if header.game not in games:
            raise Malformed(unknown("game", header.game, games))
        match = cls.begin(games[header.game], header, family)
        for entry in still_standing(entries):
            match = match.noting(entry)
        return match

    @cached_property
    def sight(self) -> Sight:
        sight: Sight = self.game.engine.sight(self.state, None)
        return sight

    @cached_property
    def position(self) -> Position[Any]:
        house = frozenset(self.house)
        return Position(
            self.sight, self.names, self.pause, self.decks, self.left, self.family, house, self.cards
        )

    @property
    def over(self) -> bool:
        return self.sight.winner is not None

    @property
    def people_are_out(self) -> bool:
        return self.house.keys() >= set(self.sight.living)

    @property
    def awaits_a_punishment(self) -> bool:
        return not self.pause and any(isinstance(self.ask(seat), Confirm) for seat in self.sight.living)

    @property
    def round_under_way(self) -> Round | None:
        return None if self.over or (self.pause and self.pause.before_round) else self.round

    @property
    def moves(self) -> int:
        return len(self.made)

    @cached_property
    def story(self) -> Told:
        """What was told lately, without the verdicts that were replaced."""
        return list(self.game.story.corrected(lately(self.told)))

    @property
    def best_bluff(self) -> Claim | None:
        return best_bluff(self.game.story.claims(self.made, self.header.rules))

    def seen_by(self, seat: int) -> Position[Any]:
        return replace(self.position, sight=self.game.engine.sight(self.state, seat))

    def ask(self, seat: int) -> Ask:
        return self.game.steps.ask(self.position, seat)

    def may_call(self, seat: int) -> bool:
        try:
            self.game.steps.challenge(self.position, Calls((seat,), frozenset()))
        except Refusal:
            return False
        return True

    def deals_to(self, seat: int) -> bool:
        """Whether that seat's cards exist only in the table."""
        shares_a_real_deck = self.game.cards.piles and not (self.game.cards.own_decks or self.table_deals)
        return self.cards == "dealt" or (seat in self.house and not shares_a_real_deck)

    def tell(self, event: Event) -> str | None:
        return self.game.story.tell(event, self.names, self.family)

    def after(
        self, move: Move, seat: int | None = None, tags: tuple[Tag, ...] = ()
    ) -> tuple["Match", Events]:
        """`tags` are the cards that `seat` put on its pad, or named, for this move."""
        state, events = self.game.engine.apply(self.state, move)
        pause, laid = self.game.steps.pause_after(events), frozenset(tag.uid for tag in tags)
        used = self.used - self.last_laid if isinstance(move, self.game.steps.corrections) else self.used
        decks = self.decks
        if self.game.cards.own_decks and seat and tags and tags[0].deck:
            decks = {seat: tags[0].deck, **decks}
        gathers = pause or any(isinstance(event, Round | Misdealt | Left | Won) for event in events)
        made = Made(events, move)
        match = replace(
            self,
            state=state,
            trail=(*self.trail, made.as_stored(tags, seat)),
            made=(*self.made, made),
            told=self.told + events,
            pause=pause,
            round=next((event for event in events if isinstance(event, Round)), self.round),
            used=frozenset() if pause else used | laid,
            hands={} if gathers else self._hands_after(move),
            is_void=self.is_void and not gathers,
            gathered=self.moves + 1 if gathers else self.gathered,
            house_cards={} if gathers else self.house_cards,
            last_laid=laid or self.last_laid,
            decks=decks,
            left=self.left | {event.seat for event in events if isinstance(event, Left)},
            latest=next((event for event in reversed(events) if not isinstance(event, Round)), self.latest),
        )
        if any(isinstance(event, self.game.screens.verdict_events) for event in events):
            match = replace(match, judged=match.position)
        return match, events

    def _hands_after(self, move: Move) -> Mapping[int, tuple[str, ...]]:
        seat, cards = getattr(move, "seat", 0), getattr(move, "cards", ())
        if seat not in self.hands or isinstance(move, self.game.steps.corrections):
            return self.hands
        return {**self.hands, seat: tuple((Counter(self.hands[seat]) - Counter(cards)).elements())}

    def noting(self, entry: Entry) -> "Match":
        trail = (*self.trail, entry)
        match entry:
            case Moved(move, _, tags, seat):
                return self.after(read_move(self.game.engine, move), seat, tags)[0]
            case TakenBack():
                return self.fold({self.header.game: self.game}, self.header, trail, self.family)
            case Paused(pause):
                return replace(self, trail=trail, pause=pause)
            case Coloured(decks):
                return replace(self, trail=trail, decks=decks)
            case HouseSits(seat, player):
                names, house = {**self.names, seat: player.name}, {**self.house, seat: entry}
                return replace(self, trail=trail, names=names, house=house)
            case CardsChosen(cards):
                return replace(self, trail=trail, cards=cards)
            case Dealt(hands):
                dealt = replace(self, trail=trail, hands={**self.hands, **hands})
                return replace(dealt, is_void=not all(hands.values()), table_deals=self.people_are_out)
            case HouseDealt(seat, tags):
                hands = {**self.hands, seat: tuple(tag.card for tag in tags)}
                tapped = {**self.house_cards, **{tag.uid: seat for tag in tags if tag.uid}}
                return replace(self, trail=trail, hands=hands, house_cards=tapped)
        return replace(self, trail=trail, ended=isinstance(entry, Ended))


def names_in(header: Header) -> Names:
    """A record's `meta` may hold anything, so only names that are text are taken from it."""
    given = header.meta.get("names")
    names = {seat: given.get(str(seat)) if isinstance(given, dict) else None for seat in header.seats}
    return {
        seat: as_shown(name if name and isinstance(name, str) else f"Seat {seat}")
        for seat, name in names.items()
    }

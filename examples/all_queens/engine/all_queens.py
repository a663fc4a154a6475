"""All Queens: every card is played as a queen, and half of them are jacks."""

from collections.abc import Iterator
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from engine import game
from engine.game import Challenge, Challenged, Event, Events, IllegalMove, Move, Round, Verdict, Won
from engine.phrases import _
from engine.seats import clockwise_after, without

Card = Literal["queen", "jack", "unknown"]
DECK: dict[Card, int] = {"queen": 9, "jack": 9}
HAND = 3


class Start(Move, frozen=True, tag="start"):
    opener: int


class Play(Move, frozen=True, tag="play"):
    seat: int
    cards: tuple[Card]


class Show(Move, frozen=True, tag="show"):
    seat: int
    cards: tuple[Card]


class Played(Event, frozen=True, tag="played"):
    seat: int


class Sight(game.Sight, frozen=True):
    hands: dict[int, int]  # how many cards each player holds
    round: int = 0
    turn: int = 0
    claimant: int | None = None  # who played the last card
    called: bool = False  # and it has yet to be shown
    verdict: Verdict | None = None  # on the round before


class State(Struct, frozen=True):
    sight: Sight
    top_card: Card | None = None


def apply(state: State, move: Move) -> tuple[State, Events]:
    sight = state.sight
    match move:
        case Start(opener) if not sight.round and opener in sight.seats:
            return _next_round(sight, opener)
        case Show(seat, (card,)) if sight.called and seat == sight.claimant and card in DECK:
            return _judge(sight, seat, card)
        case Play(seat, (card,)) if seat == sight.turn and sight.hands.get(seat) and not sight.called:
            hands, turn = {**sight.hands, seat: sight.hands[seat] - 1}, clockwise_after(seat, sight.living)[0]
            return State(replace(sight, hands=hands, turn=turn, claimant=seat), card), (Played(seat),)
        case Challenge(seat) if seat == sight.turn and sight.claimant and not sight.called:
            call = Challenged(seat, sight.claimant)
            if state.top_card == "unknown":
                return State(replace(sight, called=True)), (call,)
            state, events = _judge(sight, sight.claimant, state.top_card)
            return state, (call, *events)
    raise IllegalMove(_("That cannot happen now."))


def _judge(sight: Sight, accused: int, card: Card | None) -> tuple[State, Events]:
    verdict = Verdict(accused, sight.turn, lie=card != "queen")
    sight = replace(sight, living=without(verdict.loser, sight.living), called=False, verdict=verdict)
    state, events = _next_round(sight, opener=verdict.winner)
    return state, (verdict, *events)


def _next_round(sight: Sight, opener: int) -> tuple[State, Events]:
    if len(sight.living) == 1:
        return State(replace(sight, winner=opener, hands={}, claimant=None)), (Won(opener),)
    hands, number = dict.fromkeys(sight.living, HAND), sight.round + 1
    sight = replace(sight, hands=hands, round=number, turn=opener, claimant=None)
    return State(sight), (Round(number, opener),)


def legal_moves(state: State) -> Iterator[Move]:
    sight = state.sight
    if not sight.round:
        yield from map(Start, sight.seats)
    if sight.called and sight.claimant:
        yield from (Show(sight.claimant, (card,)) for card in DECK)
        return
    if sight.hands.get(sight.turn):
        yield from (Play(sight.turn, (card,)) for card in get_args(Card))
    if sight.claimant:
        yield Challenge(sight.turn)


GAME = game.Game(
    name="all-queens",
    rules=game.Rules,
    moves=(Start, Play, Challenge, Show),
    events=(Round, Played, Challenged, Verdict, Won),
    begin=lambda seats, rules: State(Sight(seats, seats, None, hands={})),
    apply=apply,
    legal_moves=legal_moves,
    sight=lambda state, viewer: state.sight,
)

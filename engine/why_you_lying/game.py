"""The course of a game: the draw, the bids, the reveal and the payment."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations_with_replacement
from typing import Literal

from msgspec.structs import astuple, replace

from engine import game
from engine.game import (
    Challenge,
    Challenged,
    Event,
    Events,
    Game,
    IllegalMove,
    Leave,
    Left,
    Misdeal,
    Misdealt,
    Move,
    Round,
    Won,
    require,
)
from engine.phrases import _
from engine.seats import clockwise_after, without
from engine.why_you_lying.animals import ANIMALS, HAND, WILD, Animal, Kind, Rules, how_many, rank
from engine.why_you_lying.bids import Bid, Bidding

WINNING_SCORE = 5

Phase = Literal["start", "draw", "bid", "reveal", "take", "over"]


class Start(Move, frozen=True, tag="start"):
    opener: int | None = None


class Draw(Move, frozen=True, tag="draw"):
    seat: int
    card: Animal


class Reveal(Move, frozen=True, tag="reveal"):
    seat: int
    cards: tuple[Animal, ...]


class Take(Move, frozen=True, tag="take"):
    seat: int
    card: Animal


class Drew(Event, frozen=True, tag="drew"):
    seat: int
    card: Animal


class Tied(Event, frozen=True, tag="tied"):
    seats: tuple[int, ...]


class BidMade(Event, frozen=True, tag="bid"):
    seat: int
    count: int
    animal: Animal
    kind: Kind | None = None
    total: int | None = None
    why_you_lying: bool = False


class Revealed(Event, frozen=True, tag="revealed"):
    seat: int
    cards: tuple[Animal, ...]


class Verdict(game.Verdict, frozen=True, kw_only=True, tag="verdict"):
    count: int
    total: int | None = None
    wild: bool  # whether mascots stood in for the animal
    wilds: int  # how many of `count` were mascots
    bid: BidMade

    @property
    def count_holds(self) -> bool:
        return self.count >= self.bid.count

    @property
    def total_holds(self) -> bool:
        return (self.total or 0) >= (self.bid.total or 0)


class Paid(Event, frozen=True, tag="paid"):
    loser: int
    winner: int
    card: Animal


class State(game.Sight, frozen=True):
    """It holds no secret, since a hand enters it only face up. So the state is every viewer's sight."""

    rules: Rules
    decks: Mapping[int, Mapping[Animal, int]]
    scores: Mapping[int, tuple[Animal, ...]]
    phase: Phase = "start"
    drawing: tuple[int, ...] = ()  # the seats still in the draw
    drawn: Mapping[int, Animal] = {}
    ties: int = 0
    round: int = 0
    opener: int = 0
    bids: tuple[Bid, ...] = ()  # this round's; with spoken bidding, the last one alone
    challenger: int = 0
    hands: Mapping[int, tuple[Animal, ...]] = {}
    verdict: Verdict | None = None  # the latest, with its payment
    paid: Paid | None = None
    judged_hands: Mapping[int, tuple[Animal, ...]] = {}

    @property
    def spoken(self) -> bool:
        return self.rules.bidding == "spoken"

    @property
    def bid(self) -> Bid | None:
        return self.bids[-1] if self.bids else None

    @property
    def turn(self) -> int:
        return clockwise_after(self.bid.seat, self.living)[0] if self.bid else self.opener

    @property
    def wild(self) -> bool:
        return still_wild(self.bids)

    @property
    def bidding(self) -> Bidding:
        return Bidding(self.rules, len(self.living), None if self.spoken else self.bid)

    @property
    def is_played_out(self) -> bool:
        """Somebody has the points to win or, which takes a small deck, too few cards left for a hand."""
        return any(
            len(self.scores[seat]) == WINNING_SCORE or sum(self.decks[seat].values()) < HAND
            for seat in self.living
        )

    def in_deck(self, seat: int) -> tuple[Animal, ...]:
        """The animals of which that seat's deck still holds a card."""
        return tuple(animal for animal in ANIMALS if self.decks[seat][animal])


def begin(seats: tuple[int, ...], rules: Rules) -> State:
    decks = {seat: dict(rules.deck) for seat in seats}
    return State(seats, living=seats, winner=None, rules=rules, decks=decks, scores=dict.fromkeys(seats, ()))


def still_wild(bids: Iterable[Bid | BidMade]) -> bool:
    """Whether mascots are wild after these bids of a round."""
    return not any(bid.why_you_lying for bid in bids)


def first_challenger(bidder: int, together: Iterable[int]) -> int:
    """Of those who challenge together, the one nearest clockwise from the bidder has it."""
    return clockwise_after(bidder, together)[0]


def apply(state: State, move: Move) -> tuple[State, Events]:
    match move, state.phase:
        case Start(None), "start":
            return replace(state, phase="draw", drawing=state.seats), ()
        case Start(int(opener)), "start":
            _require_playing(state, opener)
            return _begin_round(state, opener)
        case Draw(seat, card), "draw":
            return _draw(state, seat, card)
        case Bid() as bid, "bid":
            return _bid(state, bid)
        case Challenge(seat), "bid":
            return _challenge(state, seat)
        case Reveal(seat, cards), "reveal":
            return _reveal(state, seat, cards)
        case Take(seat, card), "take":
            return _take(state, seat, card)
        case Misdeal(), "bid" | "reveal":
            return _after((Misdealt(),), _begin_round(state, state.opener))
        case Leave(seat), "draw" | "bid" | "reveal" | "take":
            return _after((Left(seat),), _leave(state, seat))
    raise IllegalMove(_NOT_NOW[state.phase])


_NOT_NOW: Mapping[Phase, str] = {
    "start": "That cannot happen now: the game must start first.",
    "draw": _("That cannot happen now: the players are drawing for the first opener."),
    "bid": _("That cannot happen now: the players are bidding."),
    "reveal": _("That cannot happen now: the bid is challenged, and every hand must be revealed."),
    "take": _("That cannot happen now: the verdict is given, and the winner must pick a score card."),
    "over": _("That cannot happen now: the game is over."),
}


def legal_moves(state: State) -> Iterator[Move]:
    match state.phase:
        case "start":
            yield from map(Start, (None, *state.seats))
        case "draw":
            yield from (Draw(s, card) for s in state.drawing if s not in state.drawn for card in ANIMALS)
        case "bid":
            if state.bid:
                yield from map(Challenge, without(state.bid.seat, state.living))
            for seat in state.living if state.spoken else (state.turn,):
                yield from state.bidding.bids(seat)
                yield from state.bidding.bids(seat, why_you_lying=True)
        case "reveal":
            for seat in (seat for seat in state.living if seat not in state.hands):
                hands = combinations_with_replacement(ANIMALS, HAND)
                yield from (Reveal(seat, hand) for hand in hands if not _overdrawn(state, seat, hand))
        case "take":
            assert state.verdict
            yield from (Take(state.verdict.winner, card) for card in state.in_deck(state.verdict.loser))


def _after(first: Events, then: tuple[State, Events]) -> tuple[State, Events]:
    return then[0], first + then[1]


def _require_playing(state: State, seat: int) -> None:
    require(seat in state.living, _("Seat {seat} is not in the game.", seat=seat))


def _begin_round(state: State, opener: int) -> tuple[State, Events]:
    state = replace(state, phase="bid", round=state.round + 1, opener=opener, bids=(), hands={})
    return state, (Round(state.round, opener),)


def _win(state: State, seat: int) -> tuple[State, Events]:
    return replace(state, phase="over", winner=seat), (Won(seat),)


def _draw(state: State, seat: int, card: Animal) -> tuple[State, Events]:
    require(seat in state.drawing, f"Seat {seat} is not in this draw.")
    require(seat not in state.drawn, f"Seat {seat} has drawn already.")
    return _after((Drew(seat, card),), _settle_draw(replace(state, drawn={**state.drawn, seat: card})))


def _settle_draw(state: State) -> tuple[State, Events]:
    if len(state.drawing) == 1:
        return _begin_round(state, state.drawing[0])
    if any(seat not in state.drawn for seat in state.drawing):
        return state, ()
    highest = max((state.drawn[seat] for seat in state.drawing), key=rank)
    best = tuple(seat for seat in state.drawing if state.drawn[seat] == highest)
    if len(best) == 1:
        return _begin_round(state, best[0])
    return replace(state, drawing=best, drawn={}, ties=state.ties + 1), (Tied(best),)


def _bid(state: State, bid: Bid) -> tuple[State, Events]:
    _require_playing(state, bid.seat)
    require(
        state.spoken or bid.seat == state.turn,
        _("Seat {seat} cannot bid: seat {turn} is on turn.", seat=bid.seat, turn=state.turn),
    )
    require(state.bidding.counts(), _("That bid cannot be raised. It must be challenged."))
    state.bidding.check(bid)
    return replace(state, bids=(bid,) if state.spoken else (*state.bids, bid)), (BidMade(*astuple(bid)),)


def _challenge(state: State, seat: int) -> tuple[State, Events]:
    _require_playing(state, seat)
    if state.bid is None:
        raise IllegalMove("There is no bid to challenge yet.")
    require(seat != state.bid.seat, _("Nobody can challenge their own bid."))
    return replace(state, phase="reveal", challenger=seat), (Challenged(seat, state.bid.seat),)


def _overdrawn(state: State, seat: int, hand: Iterable[Animal]) -> Animal | None:
    return next((animal for animal, held in Counter(hand).items() if held > state.decks[seat][animal]), None)


def _too_many(animal: Animal, left: int) -> str:
    return {
        "mascot": _("Too many of the mascot: that deck has {n} left.", n=left),
        "rabbit": _("Too many of the rabbit: that deck has {n} left.", n=left),
        "chicken": _("Too many of the chicken: that deck has {n} left.", n=left),
        "fish": _("Too many of the fish: that deck has {n} left.", n=left),
        "spider": _("Too many of the spider: that deck has {n} left.", n=left),
        "cricket": _("Too many of the cricket: that deck has {n} left.", n=left),
    }[animal]


def _reveal(state: State, seat: int, cards: tuple[Animal, ...]) -> tuple[State, Events]:
    _require_playing(state, seat)
    require(seat not in state.hands, f"Seat {seat} has revealed already.")
    require(len(cards) == HAND, f"A hand is {HAND} cards, not {len(cards)}.")
    if animal := _overdrawn(state, seat, cards):
        raise IllegalMove(_too_many(animal, state.decks[seat][animal]))
    state = replace(state, hands={**state.hands, seat: cards})
    revealed = (Revealed(seat, cards),)
    return _after(revealed, _judge(state)) if len(state.hands) == len(state.living) else (state, revealed)


def _judge(state: State) -> tuple[State, Events]:
    bid = state.bids[-1]
    cards = [card for hand in state.hands.values() for card in hand]
    wild = state.wild and bid.animal != WILD
    count = how_many(bid.animal, cards, wild)
    verdict = Verdict(
        bid.seat,
        state.challenger,
        lie=False,
        count=count,
        total=state.rules.limbs(bid.kind, cards) if bid.kind else None,
        wild=wild,
        wilds=count - cards.count(bid.animal),
        bid=BidMade(*astuple(bid)),
    )
    verdict = replace(verdict, lie=not (verdict.count_holds and verdict.total_holds))
    state = replace(state, phase="take", verdict=verdict, paid=None, judged_hands=state.hands)
    for card in (bid.animal, WILD):
        if card in state.in_deck(verdict.loser):
            return _after((verdict,), _take(state, verdict.winner, card))
    return state, (verdict,)


def _take(state: State, seat: int, card: Animal) -> tuple[State, Events]:
    assert state.verdict
    loser, winner = state.verdict.loser, state.verdict.winner
    require(seat == winner, f"Seat {seat} cannot pick the score card: seat {winner} won the round.")
    require(card in state.in_deck(loser), f"Seat {loser}'s deck has no {card} left.")
    deck = {**state.decks[loser], card: state.decks[loser][card] - 1}
    scores = {**state.scores, winner: (*state.scores[winner], card)}
    paid = Paid(loser, winner, card)
    state = replace(state, decks={**state.decks, loser: deck}, scores=scores, paid=paid)
    if not state.is_played_out:
        return _after((paid,), _begin_round(state, loser))
    from_the_winner = (winner, *without(winner, clockwise_after(winner, state.living)))
    return _after((paid,), _win(state, max(from_the_winner, key=lambda each: len(scores[each]))))


def _leave(state: State, seat: int) -> tuple[State, Events]:
    _require_playing(state, seat)
    living = without(seat, state.living)
    state = replace(state, living=living)
    if len(living) == 1:
        return _win(state, living[0])
    if state.phase == "draw":
        return _settle_draw(replace(state, drawing=without(seat, state.drawing)))
    return _begin_round(state, state.opener if state.opener in living else clockwise_after(seat, living)[0])


GAME: Game[Rules, State, State] = Game(
    name="why-you-lying",
    rules=Rules,
    moves=(Start, Draw, Bid, Challenge, Reveal, Take, Misdeal, Leave),
    events=(Drew, Tied, Round, BidMade, Challenged, Revealed, Verdict, Paid, Misdealt, Left, Won),
    begin=begin,
    apply=apply,
    legal_moves=legal_moves,
    sight=lambda state, viewer: state,
)

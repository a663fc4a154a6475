"""The house at Why You Lying! Each plays the seat on turn."""

import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import NormalDist

from msgspec.structs import replace

from engine.game import Challenge, Move, plain, require
from engine.seats import without
from engine.shapes import Malformed, unknown
from engine.why_you_lying.animals import ANIMALS, HAND, WILD, Animal, Kind, how_many
from engine.why_you_lying.bids import Bid
from engine.why_you_lying.game import Reveal, State, Take
from firmware_host.games.stakes import one_of_the_best
from firmware_host.games.why_you_lying.composer import values_of
from firmware_host.games.why_you_lying.shark import Worths
from firmware_host.model.entries import Strength
from firmware_host.model.game import Bot, Bots, Told


class Odds:
    """The chance that a bid is true, from one hand and from what the other decks still hold."""

    def __init__(self, state: State, seat: int, hand: Sequence[Animal]) -> None:
        self._rules, self._hand = state.rules, hand
        others = without(seat, state.living)
        self._unseen = HAND * len(others)
        self._pool = list(sum((Counter(state.decks[other]) for other in others), Counter()).elements())

    def of(self, bid: Bid, wild: bool) -> float:
        wild &= not bid.why_you_lying
        needed = max(0, bid.count - how_many(bid.animal, self._hand, wild))
        share, n = how_many(bid.animal, self._pool, wild) / len(self._pool), self._unseen
        count = sum(math.comb(n, k) * share**k * (1 - share) ** (n - k) for k in range(needed, n + 1))
        return count * (1 - self.total(bid.kind).cdf((bid.total or 0) - 1)) if bid.kind else count

    def total(self, kind: Kind) -> NormalDist:
        each = [
            (self._rules.limbs(kind, [animal]), self._pool.count(animal) / len(self._pool))
            for animal in ANIMALS
        ]
        mean = sum(limbs * share for limbs, share in each)
        variance = sum((limbs - mean) ** 2 * share for limbs, share in each)
        mine = self._rules.limbs(kind, self._hand)
        return NormalDist(mine + self._unseen * mean, math.sqrt(self._unseen * variance) or 0.01)


def tipsy(state: State, hand: Sequence[Animal], told: Told, rng: random.Random) -> Bid | Challenge:
    """Raises a little, whatever it holds, and calls on a whim."""
    raises = list(_smallest_raises(state))
    if not raises or (state.bid and rng.random() < 0.15 * len(state.bids)):
        return Challenge(state.turn)
    return rng.choice(raises)


def regular(state: State, hand: Sequence[Animal], told: Told, rng: random.Random) -> Bid | Challenge:
    seat = state.turn
    odds, wild, standing, bidding = Odds(state, seat, hand), state.wild, state.bid, state.bidding
    candidates = []
    for count in bidding.counts()[:2]:
        for animal in bidding.animals(count):
            bid = Bid(seat, count, animal)
            if kinds := bidding.kinds():
                kind = rng.choice(kinds)
                totals, bold = (
                    bidding.totals(count, animal, kind),
                    odds.total(kind).inv_cdf(rng.uniform(0.03, 0.3)),
                )
                bid = replace(bid, kind=kind, total=next((t for t in totals if t >= bold - 1), totals[-1]))
            candidates.append(bid)
    # The noise is the bluffing: it lets a worse bid through, so that bids do not give the hand away.
    best = max(candidates, key=lambda bid: odds.of(bid, wild) + rng.gauss(0, 0.12), default=None)
    if best is None or (
        standing and 1 - odds.of(standing, wild) > odds.of(best, wild) + rng.gauss(0.05, 0.08)
    ):
        return Challenge(seat)
    strong_without_wilds = wild and odds.of(best, wild=False) > 0.45 and WILD not in hand
    return replace(best, why_you_lying=strong_without_wilds and rng.random() < 0.6)


def shark(state: State, hand: Sequence[Animal], told: Told, rng: random.Random) -> Move:
    return one_of_the_best(Worths(state, state.turn, hand, told).on_turn(), rng)


def calls_out_of_turn(
    strength: Strength, seat: int, sight: State, hand: Sequence[Animal], told: Told, rng: random.Random
) -> bool:
    """Asked once for each bid, of a seat that is neither the bidder nor on turn."""
    assert sight.bid
    if strength == "tipsy":
        return rng.random() < 0.02 * len(sight.bids)
    if strength == "regular":
        return Odds(sight, seat, hand).of(sight.bid, sight.wild) < 0.1
    worths = Worths(sight, seat, hand, told)
    return one_of_the_best({True: worths.of_a_call(), False: worths.of_waiting()}, rng)


def _smallest_raises(state: State) -> Iterator[Bid]:
    bidding = state.bidding
    for count in bidding.counts()[:2]:
        for animal in bidding.animals(count):
            if state.rules.easy:
                yield Bid(state.turn, count, animal)
            for kind in bidding.kinds():
                yield Bid(state.turn, count, animal, kind, bidding.totals(count, animal, kind)[0])


def vet(state: State, seat: int, hand: Sequence[Animal]) -> Reveal | None:
    require(not state.spoken, 'the house needs every bid. Set "bidding" to "tracked".')
    if state.phase == "take" and state.verdict and state.verdict.winner == seat:
        return None
    revealing = state.phase == "reveal" and seat not in state.hands
    require(
        state.phase == "bid" or revealing, f'nobody is on turn. The record needs a "{state.phase}" line next.'
    )
    require(seat == state.turn or revealing, f"seat {seat} is not on turn. Seat {state.turn} is.")
    require(len(hand) == HAND, f"a hand is {HAND} cards, and this one lists {len(hand)}.")
    for card in hand:
        if card not in ANIMALS:
            raise Malformed(unknown("card", card, ANIMALS, "the hand"))
        left = state.decks[seat][card]
        require(
            hand.count(card) <= left, f"seat {seat}'s deck has only {left} of the {card}. Check the hand."
        )
    return Reveal(seat, tuple(hand)) if revealing else None


def _picking_too(bidding: Bot) -> Bot:
    """A point is a point, so the winner who must pick a score card takes any."""

    def bot(state: State, hand: Sequence[Animal], told: Told, rng: random.Random) -> Move:
        if state.phase == "take" and state.verdict:
            return Take(state.verdict.winner, state.in_deck(state.verdict.loser)[0])
        return bidding(state, hand, told, rng)

    return bot


BOTS = Bots(
    {"tipsy": _picking_too(tipsy), "regular": _picking_too(regular), "shark": _picking_too(shark)},
    calls_out_of_turn,
    vet,
    keyed=lambda move: values_of(move) if isinstance(move, Bid) else plain(move),
)

"""The house at Why You Lying! Each plays the seat on turn."""

import math
import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from statistics import NormalDist

from msgspec.structs import replace

from engine.game import Challenge
from engine.seats import without
from engine.why_you_lying.animals import ANIMALS, HAND, Animal, Kind
from engine.why_you_lying.bids import Bid
from engine.why_you_lying.game import State
from firmware_host.games.dealer import Mind, Strength
from firmware_host.model.game import Told


class Odds:
    """The chance that a bid is true, from one hand and from what the other decks still hold."""

    def __init__(self, state: State, seat: int, hand: Sequence[Animal]) -> None:
        self._rules, self._hand = state.rules, hand
        others = without(seat, state.living)
        self._unseen = HAND * len(others)
        self._pool = list(sum((Counter(state.decks[other]) for other in others), Counter()).elements())

    def of(self, bid: Bid, wild: bool, sure_of: int = 0) -> float:
        """`sure_of` is how many of the unseen cards are taken to be of its animal."""
        counting = {bid.animal, "mascot"} if wild and not bid.why_you_lying else {bid.animal}
        needed = max(0, bid.count - sure_of - sum(card in counting for card in self._hand))
        share, n = sum(card in counting for card in self._pool) / len(self._pool), self._unseen - sure_of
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
    strong_without_wilds = wild and odds.of(best, wild=False) > 0.45 and "mascot" not in hand
    return replace(best, why_you_lying=strong_without_wilds and rng.random() < 0.6)


def shark(state: State, hand: Sequence[Animal], told: Told, rng: random.Random) -> Bid | Challenge:
    """Takes the others' bids as hints at their hands, as far as their reveals have borne their bids out."""
    me = state.turn
    odds = Odds(state, me, hand)
    latest = {bid.seat: bid.animal for bid in state.bids if bid.seat != me}
    hinted = {seat: (animal, _trust(told, seat)) for seat, animal in latest.items()}

    def chance(bid: Bid) -> float:
        extra = sum(trust for animal, trust in hinted.values() if animal == bid.animal)
        whole, part = divmod(extra, 1)
        lower, higher = (odds.of(bid, state.wild, sure_of=int(whole) + more) for more in (0, 1))
        return lower * (1 - part) + higher * part

    def bolder(bid: Bid) -> Bid:
        """A total that is all but sure costs little, and takes a safe raise from the next player."""
        if bid.kind is None:
            return bid
        totals, sure = (
            state.bidding.totals(bid.count, bid.animal, bid.kind),
            odds.total(bid.kind).inv_cdf(0.02),
        )
        return replace(bid, total=max((total for total in totals if total <= sure), default=totals[0]))

    best = max(
        map(bolder, _smallest_raises(state)), key=lambda bid: chance(bid) + rng.gauss(0, 0.02), default=None
    )
    # A doubtful raise may yet pass, which makes it better than its odds.
    if best is None or (state.bid and 1 - chance(state.bid) > 0.2 + 0.8 * chance(best)):
        return Challenge(me)
    return best


def calls_out_of_turn(
    strength: Strength, seat: int, sight: State, hand: Sequence[Animal], told: Told, rng: random.Random
) -> bool:
    """Asked once for each bid, of a seat that is neither the bidder nor on turn."""
    assert sight.bid
    if strength == "tipsy":
        return rng.random() < 0.02 * len(sight.bids)
    return Odds(sight, seat, hand).of(sight.bid, sight.wild) < (0.1 if strength == "regular" else 0.3)


def _smallest_raises(state: State) -> Iterator[Bid]:
    bidding = state.bidding
    for count in bidding.counts()[:2]:
        for animal in bidding.animals(count):
            if state.rules.easy:
                yield Bid(state.turn, count, animal)
            for kind in bidding.kinds():
                yield Bid(state.turn, count, animal, kind, bidding.totals(count, animal, kind)[0])


def _trust(told: Told, seat: int) -> float:
    """How many cards more than its share that seat has held of the animal that it last bid."""
    surplus, animal = [1.0, 1.0], None
    for event in told:
        if event["event"] == "round":
            animal = None
        elif event["event"] == "bid" and event["seat"] == seat:
            animal = event["animal"]
        elif event["event"] == "revealed" and event["seat"] == seat and animal:
            surplus.append(event["cards"].count(animal) - HAND / 6)
    return max(0, sum(surplus) / len(surplus))


MINDS: Mapping[Strength, Mind] = {"tipsy": tipsy, "regular": regular, "shark": shark}

"""What each move is worth at Why You Lying!, to one seat."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from msgspec.structs import replace

from engine.game import Challenge, Move, Round
from engine.seats import clockwise_after
from engine.why_you_lying.animals import ANIMALS, HAND, WILD, Animal, Kind
from engine.why_you_lying.bids import Bid
from engine.why_you_lying.game import WINNING_SCORE, BidMade, Revealed, State, still_wild
from firmware_host.games.bidding import Chances, Estimate, FaceBid, TotalCase, trust
from firmware_host.games.stakes import stakes
from firmware_host.model.game import Told, lately

#: A low, a middling and a high hand, in standard deviations, and their chances.
_HANDS = ((-1.3, 0.3), (0, 0.4), (1.3, 0.3))
_TOTALS = (-2, -1.5, -1, -0.5, 0)  # that are tried, in standard deviations from what the hands should hold
_BIDS_GIVEN_TOTALS = 3


class Worths:
    def __init__(self, state: State, seat: int, hand: Sequence[Animal], told: Told) -> None:
        self._state, self._me, self._hand = state, seat, hand
        self._order, self._limbs = clockwise_after(seat, state.living), cache(self._limbs_dealt)
        left = {each: WINNING_SCORE - len(state.scores[each]) for each in state.living}
        points = stakes(seat, {each: range(n, n + 1) for each, n in left.items()}, first_wins=True)
        held = _held_of_what_they_bid(told)
        bids = list[FaceBid]()
        for bid in state.bids:
            bids.append(_face_bid(bid, not bids or bids[-1].wild is not None))
        self._wild, self._totals = state.wild, cache(self._totals_against)
        trusted = {each: trust(held[each], HAND / len(ANIMALS)) for each in state.living}
        self._estimate = Estimate(self._order, hand, self._dealt, bids, trusted, points, for_points=True)

    def on_turn(self, *also: Bid) -> dict[Move, float]:
        """Of the call, and of the bids that are worth a thought."""
        found = {bid: self._of_a_bid(bid) for bid in self._with_the_least_totals()}
        best = sorted(found, key=found.__getitem__, reverse=True)[:_BIDS_GIVEN_TOTALS]
        more = [*also, *(higher for bid in best for higher in self._with_higher_totals(bid))]
        worths: dict[Move, float] = {Challenge(self._me): self.of_a_call()} if self._state.bid else {}
        worths.update([*found.items(), *((bid, self._of_a_bid(bid)) for bid in more)])
        return worths

    def of_a_call(self) -> float:
        return self._estimate.of_a_call(*self._standing())

    def of_waiting(self) -> float:
        return self._estimate.of_waiting(*self._standing())

    def _standing(self) -> tuple[FaceBid, float]:
        bid = self._state.bids[-1]
        totals = self._totals(bid.kind, bid.total, bid.seat)
        if any(bid.total != before.total for before in self._state.bids[-2:-1]):
            # Whoever raises the total has reason to believe it.
            totals = [each._replace(chance=each.chance * (0.1 + each.seems_to_hold)) for each in totals]
        holds = sum(each.chance * each.holds for each in totals) / sum(each.chance for each in totals)
        standing = _face_bid(bid, self._wild)
        return standing, self._estimate.chance(standing) * holds

    def _of_a_bid(self, bid: Bid) -> float:
        totals = self._totals(bid.kind, bid.total, self._order[0])
        return self._estimate.of_a_bid(_face_bid(bid, self._wild), totals)

    def _with_the_least_totals(self) -> Iterator[Bid]:
        bidding, wild = self._state.bidding, self._wild
        kind = next(iter(bidding.kinds()), None)
        animals = {count: bidding.animals(count) for count in bidding.counts()}
        for animal in ANIMALS:
            allowed = [count for count in animals if animal in animals[count]]
            for why in (False, True) if wild and animal != WILD else (False,):
                for count in self._estimate.counts(animal, WILD if wild and not why else None, allowed):
                    total = bidding.totals(count, animal, kind)[0] if kind else None
                    yield Bid(self._me, count, animal, kind, total, why)

    def _with_higher_totals(self, bid: Bid) -> Iterator[Bid]:
        bidding = self._state.bidding
        for kind in bidding.kinds():
            mean, variance = self._limbs(kind, self._order[:-1])
            mean += self._state.rules.limbs(kind, self._hand)
            allowed = bidding.totals(bid.count, bid.animal, kind)
            tried = (2 * round((mean + deviations * math.sqrt(variance)) / 2) for deviations in _TOTALS)
            yield from (replace(bid, kind=kind, total=total) for total in tried if total in allowed)

    def _totals_against(self, kind: Kind | None, total: int | None, other: int) -> list[TotalCase]:
        """For each kind of hand that the other may hold."""
        if not (kind and total):
            return [TotalCase()]
        theirs, spread = self._limbs(kind, (other,))
        rest, variance = self._limbs(kind, tuple(seat for seat in self._order[:-1] if seat != other))
        seeming, doubt = self._limbs(kind, (self._me,))
        mine, totals = self._state.rules.limbs(kind, self._hand), []
        for deviations, chance in _HANDS:
            spare = max(0, theirs + deviations * math.sqrt(spread)) + rest - (total - 1)
            holds = 1 if mine >= total else _above_zero(spare + mine, variance + spread / 6)
            totals.append(TotalCase(chance, holds, _above_zero(spare + seeming, variance + doubt)))
        return totals

    def _dealt(self, seat: int, animal: Animal, wild: Animal | None) -> Chances:
        deck = self._state.decks[seat]
        return _drawn(deck[animal] + (deck[wild] if wild and wild != animal else 0), sum(deck.values()))

    def _limbs_dealt(self, kind: Kind, seats: tuple[int, ...]) -> tuple[float, float]:
        """The mean and the variance, over those seats' hands."""
        limbs = {animal: self._state.rules.limbs(kind, [animal]) for animal in ANIMALS}
        means = variances = 0.0
        for deck in (self._state.decks[seat] for seat in seats):
            cards = sum(deck.values())
            mean = sum(limbs[animal] * n for animal, n in deck.items()) / cards
            variance = sum((limbs[animal] - mean) ** 2 * n for animal, n in deck.items()) / cards
            means, variances = means + HAND * mean, variances + HAND * variance * (cards - HAND) / (cards - 1)
        return means, variances


@cache
def _drawn(good: int, cards: int) -> Chances:
    ways = (math.comb(good, n) * math.comb(cards - good, HAND - n) for n in range(HAND + 1))
    return tuple(each / math.comb(cards, HAND) for each in ways)


def _face_bid(bid: Bid, were_wild: bool) -> FaceBid:
    return FaceBid(bid.seat, bid.count, bid.animal, WILD if were_wild and still_wild([bid]) else None)


def _above_zero(mean: float, variance: float) -> float:
    return math.erfc(-mean / math.sqrt(2 * variance + 0.01)) / 2


def _held_of_what_they_bid(told: Told) -> dict[int, list[int]]:
    held, animals = defaultdict[int, list[int]](list), dict[int, Animal]()
    for event in lately(told):
        if isinstance(event, Round):
            animals = {}
        elif isinstance(event, BidMade):
            animals[event.seat] = event.animal
        elif isinstance(event, Revealed) and event.seat in animals:
            held[event.seat].append(event.cards.count(animals[event.seat]))
    return held

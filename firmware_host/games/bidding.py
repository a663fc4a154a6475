"""How the shark weighs bids and calls in both bidding games. A worth is in the units of `stakes`."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from itertools import accumulate
from typing import Any, NamedTuple

from msgspec import Struct

Chances = Sequence[float]  # of none, one, two and so on

# What it expects of the others. docs/shark.md says where the figures come from.
_BLUFF = 0.1  # the weight of a hopeless bid, where a sure one has 1
_ABOVE_SHARE = 0.8  # how many more than their share they hold of what they bid
_FAVOUR = 2.0  # how much likelier a bid on a face is for each one held
_FOLLOWING = 0.5  # how much of that is left, if another seat was first with the face
_REPEATING = 0.2  # what a bid tells if it leaves the count as it was
_CALLED_BELOW, _SPREAD = 0.38, 0.14  # they call a bid that looks less likely than this, give or take


class FaceBid(Struct, frozen=True):
    seat: int
    count: int
    face: Any
    wild: Any = None  # the face that counts too


class TotalCase(NamedTuple):
    """One case of what the next player holds, for the part of a bid that is not its count."""

    chance: float = 1
    holds: float = 1
    seems_to_hold: float = 1  # to them


def trust(held: Sequence[int], share: float) -> float:
    """How much to read into a seat's bids, by how many it has turned out to hold of what it bid."""
    above_share = (sum(held) - share * len(held) + 4 * _ABOVE_SHARE) / (len(held) + 4)
    return min(1.3, max(0, above_share / _ABOVE_SHARE))


class Estimate:
    """What the other hands hold, and what each move is worth, as one seat estimates it from the bids."""

    def __init__(
        self,
        order: Sequence[int],  # of turns, ending with this seat
        hand: Sequence[Any],
        dealt: Callable[[int, Any, Any], Chances],  # to a seat, of a face and its wild
        bids: Sequence[FaceBid],
        trusted: Mapping[int, float],
        stakes: Mapping[int, float],
        for_points: bool = False,  # the winner gets the stake and anybody may call, or else the loser does
    ) -> None:
        self._order, self._me, self._hand, self._dealt = order, order[-1], hand, cache(dealt)
        self._bids, self._trusted, self._stakes, self._for_points = bids, trusted, stakes, for_points
        self._counted, self._all_dealt = cache(self._count), cache(self._deal)
        self._later = cache(self._play_out)

    def counts(self, face: Any, wild: Any, allowed: Sequence[int]) -> list[int]:
        """The counts worth weighing: the lowest, and those near to what the hands should hold."""
        theirs, rest, _ = self._counted(face, wild)
        likely = sum(n * p for n, p in enumerate(theirs)) + sum(rest[1:])
        return [count for count in allowed if count <= allowed[0] + 1 or -3 < count - likely < 2]

    def chance(self, bid: FaceBid) -> float:
        theirs, rest, _ = self._counted(bid.face, bid.wild)
        return sum(p * _at(rest, bid.count - held) for held, p in enumerate(theirs))

    def of_a_call(self, bid: FaceBid, true: float) -> float:
        return self._settled(bid.seat, self._me, true)

    def of_a_bid(self, bid: FaceBid, totals: Iterable[TotalCase] = (TotalCase(),)) -> float:
        theirs, rest, as_they_see_it = self._counted(bid.face, bid.wild)
        worth = passed = self._later(2 * bid.count + 1, 0, bid.face, bid.wild)
        won, lost = (self._settled(self._me, self._order[0], true) for true in (1, 0))
        for total in totals:
            for held, p in enumerate(theirs):
                true = _at(rest, bid.count - held) * total.holds
                called = _called(_at(as_they_see_it, bid.count - held) * total.seems_to_hold)
                worth += total.chance * p * called * (true * won + (1 - true) * lost - passed)
        return worth

    def of_waiting(self, bid: FaceBid, true: float) -> float:
        """Out of turn."""
        after = (self._order.index(bid.seat) + 1) % len(self._order)
        called, passed = _called(true), self._later(2 * bid.count + 1, after, bid.face, bid.wild)
        return called * self._settled(bid.seat, self._order[after], true) + (1 - called) * passed

    def _settled(self, bidder: int, caller: int, true: float) -> float:
        if_true, if_false = (bidder, caller) if self._for_points else (caller, bidder)
        return true * self._stakes[if_true] + (1 - true) * self._stakes[if_false]

    def _play_out(self, halves: int, place: int, face: Any, wild: Any) -> float:
        """Once the seat at that place has raised. Every other raise is taken to be a higher count."""
        after = (place + 1) % len(self._order)
        bidder, caller, dealt = self._order[place], self._order[after], self._all_dealt(face, wild)
        # Players bid what they hold, which is worth about one more.
        true = (_at(dealt, halves // 2 - 1) + _at(dealt, (halves + 1) // 2 - 1)) / 2
        now = self._settled(bidder, caller, true)
        if true < 0.1:
            return now
        passed, called = self._later(halves + 1, after, face, wild), _called(true)
        if caller == self._me:
            return max(now, passed)
        worth = called * now + (1 - called) * passed
        may_call_out_of_turn = self._for_points and bidder != self._me
        return max(worth, self._settled(bidder, self._me, true)) if may_call_out_of_turn else worth

    def _deal(self, face: Any, wild: Any) -> Chances:
        return _at_least(tuple(self._dealt(seat, face, wild) for seat in self._order))

    def _count(self, face: Any, wild: Any) -> tuple[Chances, Chances, Chances]:
        """What the next seat holds; at least how many the rest do; and that, as the next seat will see it."""
        theirs, *others, _ = self._read_from_the_bids(face, wild).values()
        mine = [0] * sum(each in (face, wild) for each in self._hand) + [1]
        # Most players count on the bid before theirs, and forget the earlier ones.
        seeming = _scaled(
            [p * _favour(face, wild) ** n for n, p in enumerate(self._dealt(self._me, face, wild))]
        )
        unread = (self._dealt(seat, face, wild) for seat in self._order[1:-1])
        return theirs, _at_least((*others, mine)), _at_least((*unread, seeming))

    def _read_from_the_bids(self, face: Any, wild: Any) -> dict[int, Chances]:
        """What each seat seems to hold, by Bayes' rule. Each bidder had heard the bids before."""
        held = {}
        for seat in self._order:
            others = {bid.face for bid in self._bids if bid.seat == seat} - {face}
            shunned = _FAVOUR ** (-self._trusted[seat] * len(others) / (6 if wild else 2))
            held[seat] = _scaled([p * shunned**n for n, p in enumerate(self._dealt(seat, face, wild))])
        on_it = [bid for bid in self._bids if bid.face == face]
        for bid in sorted({bid.seat: bid for bid in on_it}.values(), key=on_it.index):
            repeated = next(each for each in on_it if each.count == bid.count) != bid
            weight = self._trusted[bid.seat] * (_REPEATING if repeated else 1)
            elsewhere = _at_least(held[seat] for seat in held if seat != bid.seat)
            favour = _favour(face, wild) ** (1 if bid.seat == on_it[0].seat else _FOLLOWING)
            likelihoods = (
                favour**n * (_BLUFF + _at(elsewhere, bid.count - n)) for n in range(len(held[bid.seat]))
            )
            held[bid.seat] = _scaled([p * next(likelihoods) ** weight for p in held[bid.seat]])
        return held


def _favour(face: Any, wild: Any) -> float:
    """A wild favours no face."""
    return _FAVOUR if wild in (None, face) else (_FAVOUR + 1) / 2


def _called(seems_true: float) -> float:
    return 1 / (1 + math.exp((seems_true - _CALLED_BELOW) / _SPREAD))


def _scaled(weights: Chances) -> Chances:
    whole = sum(weights)
    return [weight / whole for weight in weights]


def _together(hands: Iterable[Chances]) -> Chances:
    sums = [1.0]
    for hand in hands:
        before, sums = sums, [0.0] * (len(sums) + len(hand) - 1)
        for held, p in enumerate(hand):
            for count, q in enumerate(before, held):
                sums[count] += p * q
    return sums


def _at_least(hands: Iterable[Chances]) -> Chances:
    return list(accumulate(reversed(_together(hands))))[::-1]


def _at(at_least: Chances, count: int) -> float:
    return 1 if count <= 0 else at_least[count] if count < len(at_least) else 0

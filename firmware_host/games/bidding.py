"""How the shark weighs bids and calls in both bidding games. A worth is in the units of `stakes`."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

from msgspec import Struct

Chances = tuple[float, ...]  # of none, one, two and so on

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


class _Stakes(NamedTuple):
    """As one seat sees them. They stay the same for a round, so what follows from them alone is cached."""

    order: tuple[int, ...]  # of turns, ending with this seat
    of_each: tuple[float, ...]
    for_points: bool

    def settled(self, bidder: int, caller: int, true: float) -> float:
        if_true, if_false = (bidder, caller) if self.for_points else (caller, bidder)
        return (
            true * self.of_each[self.order.index(if_true)]
            + (1 - true) * self.of_each[self.order.index(if_false)]
        )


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
        self._bids, self._trusted = bids, trusted
        self._stakes = _Stakes(tuple(order), tuple(stakes[seat] for seat in order), for_points)
        self._counted, self._all_dealt = cache(self._count), cache(self._deal)
        self._faces_bid = {seat: {bid.face for bid in bids if bid.seat == seat} for seat in order}

    def counts(self, face: Any, wild: Any, allowed: Sequence[int]) -> list[int]:
        """The counts worth weighing: the lowest, and those near to what the hands should hold."""
        theirs, rest, _ = self._counted(face, wild)
        likely = sum(n * p for n, p in enumerate(theirs)) + sum(rest[1:])
        return [count for count in allowed if count <= allowed[0] + 1 or -3 < count - likely < 2]

    def chance(self, bid: FaceBid) -> float:
        theirs, rest, _ = self._counted(bid.face, bid.wild)
        return sum(p * _at(rest, bid.count - held) for held, p in enumerate(theirs))

    def of_a_call(self, bid: FaceBid, true: float) -> float:
        return self._stakes.settled(bid.seat, self._me, true)

    def of_a_bid(self, bid: FaceBid, totals: Iterable[TotalCase] = (TotalCase(),)) -> float:
        theirs, rest, as_they_see_it = self._counted(bid.face, bid.wild)
        worth = passed = self._passed(bid, 0)
        won, lost = (self._stakes.settled(self._me, self._order[0], true) for true in (1, 0))
        cases = [
            (p, _at(rest, bid.count - n), _at(as_they_see_it, bid.count - n)) for n, p in enumerate(theirs)
        ]
        for chance, holds, seems_to_hold in totals:
            for p, count_holds, count_seems_to in cases:
                true, called = count_holds * holds, _called(count_seems_to * seems_to_hold)
                worth += chance * p * called * (true * won + (1 - true) * lost - passed)
        return worth

    def of_waiting(self, bid: FaceBid, true: float) -> float:
        """Out of turn."""
        after = (self._order.index(bid.seat) + 1) % len(self._order)
        called, passed = _called(true), self._passed(bid, after)
        return called * self._stakes.settled(bid.seat, self._order[after], true) + (1 - called) * passed

    def _passed(self, bid: FaceBid, place: int) -> float:
        return _play_out(self._stakes, self._all_dealt(bid.face, bid.wild), 2 * bid.count + 1, place)

    def _deal(self, face: Any, wild: Any) -> Chances:
        return _at_least(self._dealt(seat, face, wild) for seat in self._order)

    def _count(self, face: Any, wild: Any) -> tuple[Chances, Chances, Chances]:
        """What the next seat holds; at least how many the rest do; and that, as the next seat will see it."""
        theirs, *others, _ = self._read_from_the_bids(face, wild).values()
        mine = (0,) * sum(each in (face, wild) for each in self._hand) + (1,)
        # Most players count on the bid before theirs, and forget the earlier ones.
        seeming = _leaning(self._dealt(self._me, face, wild), _favour(face, wild))
        unread = (self._dealt(seat, face, wild) for seat in self._order[1:-1])
        return theirs, _at_least((*others, mine)), _at_least((*unread, seeming))

    def _read_from_the_bids(self, face: Any, wild: Any) -> dict[int, Chances]:
        """What each seat seems to hold, by Bayes' rule. Each bidder had heard the bids before."""
        held = {}
        for seat in self._order:
            others = self._faces_bid[seat] - {face}
            shunned = _FAVOUR ** (-self._trusted[seat] * len(others) / (6 if wild else 2))
            held[seat] = _leaning(self._dealt(seat, face, wild), shunned)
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


@lru_cache(2048)
def _play_out(stakes: _Stakes, dealt: Chances, halves: int, place: int) -> float:
    """Once the seat at that place has raised. Every other raise is taken to be a higher count."""
    after = (place + 1) % len(stakes.order)
    bidder, caller, me = stakes.order[place], stakes.order[after], stakes.order[-1]
    # Players bid what they hold, which is worth about one more.
    true = (_at(dealt, halves // 2 - 1) + _at(dealt, (halves + 1) // 2 - 1)) / 2
    now = stakes.settled(bidder, caller, true)
    if true < 0.1:
        return now
    passed, called = _play_out(stakes, dealt, halves + 1, after), _called(true)
    if caller == me:
        return max(now, passed)
    worth = called * now + (1 - called) * passed
    may_call_out_of_turn = stakes.for_points and bidder != me
    return max(worth, stakes.settled(bidder, me, true)) if may_call_out_of_turn else worth


def _favour(face: Any, wild: Any) -> float:
    """A wild favours no face."""
    return _FAVOUR if wild in (None, face) else (_FAVOUR + 1) / 2


def _called(seems_true: float) -> float:
    return 1 / (1 + math.exp((seems_true - _CALLED_BELOW) / _SPREAD))


@lru_cache(256)
def _leaning(chances: Chances, for_each_held: float) -> Chances:
    return _scaled([p * for_each_held**n for n, p in enumerate(chances)])


def _scaled(weights: Sequence[float]) -> Chances:
    whole = sum(weights)
    return tuple([weight / whole for weight in weights])


@lru_cache(1024)
def _together(hands: tuple[Chances, ...]) -> Chances:
    if len(hands) == 1:
        return hands[0]
    before = _together(hands[:-1])
    sums = [0.0] * (len(before) + len(hands[-1]) - 1)
    for held, p in enumerate(hands[-1]):
        for count, q in enumerate(before, held):
            sums[count] += p * q
    return tuple(sums)


def _at_least(hands: Iterable[Chances]) -> Chances:
    return tuple(accumulate(reversed(_together(tuple(hands)))))[::-1]


def _at(at_least: Chances, count: int) -> float:
    return 1 if count <= 0 else at_least[count] if count < len(at_least) else 0

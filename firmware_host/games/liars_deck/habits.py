"""What anybody could have noticed: this deal's plays, and how often each player lies and calls."""

import math
from collections import defaultdict
from collections.abc import Hashable, Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from engine.liars_deck import DECK, HAND, DealtAgain, Played, Round, Sight, Verdict, is_true
from firmware_host.games.liars_deck.casual_player import CALLS, casual_plays
from firmware_host.model.game import Told, lately

_TRUE_IN_A_DECK = sum(count for card, count in DECK.items() if is_true(card, "queen"))
_SLIP = 0.01  # the chance of a play that makes no sense
_OF_ONE, _OF_ALL = 0.3, 0.2  # how fast it learns of one player, and of the whole table


Sizes = tuple[int, ...]  # of the plays of one hand, up to the one in question


class SeenPlay(NamedTuple):
    seat: int
    cards: int
    true: int | None = None  # how many of them, if they were turned over


def this_deal(sight: Sight, told: Told) -> list[SeenPlay]:
    shown, plays = dict[tuple[int, int], int](), 0
    for event in lately(told):
        if isinstance(event, Round | DealtAgain):
            shown, plays = {}, 0
        elif isinstance(event, Played):
            plays += 1
        elif isinstance(event, Verdict):
            shown[plays, event.accused] = sum(is_true(card, sight.table_card) for card in event.cards)
    return [SeenPlay(c.seat, c.count, shown.get((n, c.seat))) for n, c in enumerate(sight.claims, 1)]


@lru_cache(1024)
def chance_of_a_lie(plays: tuple[SeenPlay, ...], true: int, unseen: int) -> float:
    """In the last of a casual player's plays, over every hand from those cards and every way to play it."""
    ways = [float(math.comb(true, n) * math.comb(unseen - true, HAND - n)) for n in range(HAND + 1)]
    held, lies = HAND, 0.0
    for _, cards, shown in plays:
        after, lies = [0.0] * (HAND + 1), 0.0
        for left, weight in enumerate(ways[: held + 1]):
            for spent in range(max(0, cards - held + left), min(cards, left) + 1):
                if shown in (None, spent):
                    pure = casual_plays(left, held - left)[cards, not spent] if spent in (0, cards) else 0
                    after[left - spent] += (way := weight * (pure + _SLIP))
                    lies += way * (spent < cards)
        ways, held = after, held - cards
    return lies / (sum(ways) or 1)


@cache
def suspicion(sizes: Sizes) -> float:
    """The chance that the last of these plays is a lie, to somebody who holds no cards."""
    return chance_of_a_lie(tuple(SeenPlay(0, size) for size in sizes), _TRUE_IN_A_DECK, sum(DECK.values()))


class Habit:
    """How far players stray from what is expected of them: a logistic regression, learnt as it goes."""

    def __init__(self, bias: float = 0) -> None:
        self._bias, self._weights = bias, defaultdict[Hashable, float](float)

    def chance(self, expected: float, seat: int, sizes: Sizes) -> float:
        odds = math.exp(self._bias + sum(self._weights[trait] for trait in _traits(seat, sizes)))
        return expected * odds / (expected * odds + 1 - expected)

    def learn(self, seat: int, sizes: Sizes, happened: bool) -> None:
        surprise = happened - self.chance(suspicion(sizes), seat, sizes)
        for trait, speed in _traits(seat, sizes).items():
            self._weights[trait] += speed * surprise


@cache
def _traits(seat: int, sizes: Sizes) -> Mapping[Hashable, float]:
    place = "last" if sum(sizes) == HAND else "first" if len(sizes) == 1 else "middle"
    return {seat: _OF_ONE, ("size", sizes[-1]): _OF_ALL, place: _OF_ALL}


def habits(told: Told) -> tuple[Habit, Habit]:
    """Of lying, and of calling."""
    lying, calling = Habit(), Habit(math.log(CALLS / (1 - CALLS)))
    sizes: dict[int, Sizes] = {}
    claim: Sizes = ()
    for event in lately(told):
        match event:
            case Round() | DealtAgain():
                sizes, claim = {}, ()
            case Played(seat, count):
                if claim:
                    calling.learn(seat, claim, False)
                before = sizes.get(seat, ())
                # A count that a showing corrected can make the plays add up to more than a hand.
                claim = sizes[seat] = (*before, count) if sum(before) + count <= HAND else (count,)
            case Verdict(accused, challenger, lie) if claim:
                calling.learn(challenger, claim, True)
                lying.learn(accused, claim, lie)
                claim = ()
    return lying, calling

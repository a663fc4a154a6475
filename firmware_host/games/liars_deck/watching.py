"""What anybody at the table could have noticed: this deal's plays, and how each player lies and calls."""

import math
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.liars_deck import DECK, HAND, Sight
from firmware_host.games.liars_deck.casual_player import CALLS, casual_lays
from firmware_host.games.weighing import lately
from firmware_host.model.game import Told

_TRUE_IN_A_DECK = DECK["queen"] + DECK["joker"]
_SLIP = 0.01  # the chance of a play that makes no sense
_OF_ONE, _OF_ALL = 0.3, 0.2  # how fast it learns of one player, and of the whole table


class Laid(NamedTuple):
    seat: int
    cards: int
    true: int | None = None  # how many of them, if they were turned over


def passes(table_card: str | None, card: str) -> bool:
    return card in (table_card, "joker", "devil")


def this_deal(sight: Sight, told: Told) -> list[Laid]:
    shown, plays = dict[tuple[int, int], int](), 0
    for event in lately(told):
        if event["event"] in ("round", "dealt-again"):
            shown, plays = {}, 0
        elif event["event"] == "played":
            plays += 1
        elif event["event"] == "verdict":
            shown[plays, event["accused"]] = sum(passes(sight.table_card, card) for card in event["cards"])
    return [Laid(c.seat, c.count, shown.get((n, c.seat))) for n, c in enumerate(sight.claims, 1)]


@lru_cache(1024)
def chance_of_a_lie(plays: tuple[Laid, ...], true: int, unseen: int) -> float:
    """In the last of a casual player's plays, over every hand from those cards and every way to play it."""
    ways = [float(math.comb(true, n) * math.comb(unseen - true, HAND - n)) for n in range(HAND + 1)]
    held, lies = HAND, 0.0
    for _, cards, shown in plays:
        after, lies = [0.0] * (HAND + 1), 0.0
        for left, weight in enumerate(ways[: held + 1]):
            for spent in range(max(0, cards - held + left), min(cards, left) + 1):
                if shown in (None, spent):
                    pure = casual_lays(left, held - left)[cards, not spent] if spent in (0, cards) else 0
                    after[left - spent] += (way := weight * (pure + _SLIP))
                    lies += way * (spent < cards)
        ways, held = after, held - cards
    return lies / (sum(ways) or 1)


def suspicion(sizes: Sequence[int]) -> float:
    """To an onlooker."""
    return chance_of_a_lie(tuple(Laid(0, size) for size in sizes), _TRUE_IN_A_DECK, sum(DECK.values()))


class Habit:
    """How far players stray from what is expected of them: a logistic regression, learnt as it goes."""

    def __init__(self, bias: float = 0) -> None:
        self._bias, self._weights = bias, defaultdict[Hashable, float](float)

    def chance(self, expected: float, seat: int, sizes: Sequence[int]) -> float:
        """`sizes` are the plays of one hand, up to the one in question."""
        odds = math.exp(self._bias + sum(self._weights[trait] for trait in _traits(seat, sizes)))
        return expected * odds / (expected * odds + 1 - expected)

    def learn(self, seat: int, sizes: Sequence[int], happened: bool) -> None:
        surprise = happened - self.chance(suspicion(sizes), seat, sizes)
        for trait, speed in _traits(seat, sizes).items():
            self._weights[trait] += speed * surprise


def _traits(seat: int, sizes: Sequence[int]) -> Mapping[Hashable, float]:
    place = "last" if sum(sizes) == HAND else "first" if len(sizes) == 1 else "middle"
    return {seat: _OF_ONE, ("size", sizes[-1]): _OF_ALL, place: _OF_ALL}


def habits(told: Told) -> tuple[Habit, Habit]:
    """Of lying, and of calling."""
    lying, calling = Habit(), Habit(math.log(CALLS / (1 - CALLS)))
    sizes: dict[int, list[int]] = {}
    claim: list[int] = []
    for event in lately(told):
        match event["event"]:
            case "round" | "dealt-again":
                sizes, claim = {}, []
            case "played":
                if claim:
                    calling.learn(event["seat"], claim, False)
                before = sizes.get(event["seat"], [])
                # Cards that are shown may be fewer than were counted, and a hand then seems too large.
                claim = sizes[event["seat"]] = [
                    *before * (sum(before) + event["count"] <= HAND),
                    event["count"],
                ]
            case "verdict" if claim:
                calling.learn(event["challenger"], claim, True)
                lying.learn(event["accused"], claim, event["lie"])
                claim = []
    return lying, calling

"""The most rounds that anybody can win against the shark at Liar's Deck for two, worked out exactly.

It shares nothing with the solver. The engine runs the round, and the shipped mind is asked for its chances.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import product
from math import comb
from typing import Any, NamedTuple

from msgspec.structs import replace

from engine import liars_deck as rules
from engine.game import Events, Move
from firmware_host.games import GAMES
from firmware_host.model.game import Bot

SHARK, RIVAL = 1, 2
#: With queens as the table card, these never make more of one card than the deck holds.
SHARKS_TRUE: tuple[rules.Card, ...] = ("joker", "joker", "queen", "queen", "queen")
TRUE: rules.Card = "queen"
SHARKS_FALSE: rules.Card = "king"
RIVALS_FALSE: rules.Card = "ace"


class Case(NamedTuple):
    """One hand that the shark may hold, and how it has played it."""

    chance: float
    state: rules.State
    hand: tuple[rules.Card, ...]
    told: Events


class _Loaded(random.Random):
    """Makes the choice that it is told to, and notes the weights. Any other use of chance is refused."""

    pick = 0
    weights: Sequence[float] = (1,)

    def choices(self, population: Any, weights: Any = None, **_: Any) -> Any:
        self.weights = weights
        return [population[self.pick]]

    def random(self) -> float:
        raise AssertionError("the mind drew a number, so its chances cannot be read exactly")


def _chances(mind: Bot, case: Case) -> dict[Move, float]:
    sight, rng, found = rules.sight(case.state, SHARK), _Loaded(), dict[Move, float]()
    while rng.pick < len(rng.weights):
        move = mind(sight, case.hand, case.told, rng)
        found[move] = rng.weights[rng.pick] / sum(rng.weights)
        rng.pick += 1
    return found


class _Rival(NamedTuple):
    mind: Bot
    ahead: float  # what a call counts for, if the one before it counts 1

    def best(self, cases: list[Case], true: int, false: int) -> float:
        """Calls won less calls lost, over these cases, which look alike to the rival."""
        state = cases[0].state
        if state.turn == SHARK:
            made = [(case, move, p) for case in cases for move, p in _chances(self.mind, case).items() if p]
            return self._after(made, true, false)
        options = (
            [self._after([(c, rules.Challenge(RIVAL), 1) for c in cases], true, false)] if state.claim else []
        )
        for spent, wasted in product(range(true + 1), range(false + 1)):
            if state.hands[SHARK] and 1 <= spent + wasted <= rules.LONGEST_PLAY:
                play = rules.Play(RIVAL, (TRUE,) * spent + (RIVALS_FALSE,) * wasted)
                options.append(self._after([(case, play, 1) for case in cases], true - spent, false - wasted))
        return max(options)

    def _after(self, made: list[tuple[Case, Move, float]], true: int, false: int) -> float:
        worth, alike = 0.0, defaultdict[object, list[Case]](list)
        for (chance, state, hand, told), move, p in made:
            state, events = rules.apply(state, move)
            seen: object = events
            if isinstance(move, rules.Play) and move.seat == SHARK:
                hand = tuple((Counter(hand) - Counter(move.cards)).elements())
            if verdict := state.verdict:
                worth += chance * p * (1 if verdict.winner == RIVAL else -1)
                state, pulled = rules.apply(state, rules.Pull(verdict.loser))
                if not self.ahead or state.phase != "play" or not state.plays:
                    continue
                seen, p, events = (
                    (verdict.lie, verdict.cards.count(SHARKS_FALSE)),
                    p * self.ahead,
                    events + pulled,
                )
            alike[seen].append(Case(chance * p, state, hand, (*told, *events)))
        return worth + sum(self.best(cases, true, false) for cases in alike.values())


def lead(mind: Bot, opener: int, after_survival: Any, ahead: float = 0, pulls: int = 0) -> float:
    """The best rival's, in one deal. It may mix true and false cards in a play."""
    state = rules.begin((SHARK, RIVAL), rules.Rules(after_survival))
    state, _ = rules.apply(state, rules.Start(opener, (6, 6)))
    state, (began,) = rules.apply(replace(state, pulls={SHARK: 0, RIVAL: pulls}), rules.TableCard("queen"))
    total = 0.0
    for true in range(6):
        dealt = comb(8, true) * comb(12, 5 - true) / comb(20, 5) / comb(15, 5)
        cases = [
            Case(dealt * ways, state, SHARKS_TRUE[:n] + (SHARKS_FALSE,) * (5 - n), (began,))
            for n in range(6)
            if (ways := comb(8 - true, n) * comb(7 + true, 5 - n))
        ]
        total += _Rival(mind, ahead).best(cases, true, 5 - true)
    return total


def share_won(mind: Bot, opener: int, after_survival: Any) -> float:
    """Of first calls."""
    return (1 + lead(mind, opener, after_survival)) / 2


if __name__ == "__main__":
    shark = GAMES["liars-deck"].bots().by_strength["shark"]
    print("| `after_survival` | the rival opens | the shark opens | alternated |\n|---|---|---|---|")
    for setting in ("redeal-loser-opens", "play-on"):
        first, second = (share_won(shark, opener, setting) for opener in (RIVAL, SHARK))
        print(f"| `{setting}` | {first:.2%} | {second:.2%} | {(first + second) / 2:.2%} |", flush=True)
    for pulls, which in enumerate(("the first deal", "a later deal")):
        mean = sum(lead(shark, opener, "play-on", 0.75, pulls) for opener in (RIVAL, SHARK)) / 2
        print(f"Over the whole of {which} with `play-on`, the rival leads by {mean:.2f} pulls.", flush=True)

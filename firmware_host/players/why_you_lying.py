"""Simulated players of Why You Lying!"""

import math
import random
from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import NormalDist
from typing import cast

from msgspec.structs import replace

from engine.game import Challenge
from engine.seats import without
from engine.why_you_lying.animals import ANIMALS, COPIES, HAND, Animal, Kind
from engine.why_you_lying.bids import Bid
from engine.why_you_lying.game import State
from firmware_host.games.why_you_lying import GAME
from firmware_host.games.why_you_lying.composer import values_of
from firmware_host.players.hands import Hands, tagged
from firmware_host.referee.entries import Tag

COLOURS = GAME.decks

_SURE_ENOUGH_TO_BUTT_IN = 0.1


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


def choose(state: State, seat: int, hand: Sequence[Animal], rng: random.Random) -> Bid | Challenge:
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


def box(players: int) -> list[Tag]:
    return [tag for colour in COLOURS[:players] for tag in tagged(colour, ANIMALS * COPIES)]


def play_out(table: Hands, rng: random.Random) -> None:
    seats = table.sight(None).seats
    cards = box(len(seats))
    decks = {
        seat: [tag for tag in cards if tag.deck == colour]
        for seat, colour in zip(seats, COLOURS, strict=False)
    }
    piles = {seat: rng.sample(deck, len(deck)) for seat, deck in decks.items()}
    while drawing := table.asked_to("draw"):
        table.tap(drawing[0], piles[drawing[0]].pop())
        table.watch(0.5)
    while not table.asked_to("over"):
        hands = {seat: rng.sample(deck, HAND) for seat, deck in decks.items()}
        _bid_until_challenged(
            table, {s: [cast(Animal, tag.card) for tag in hand] for s, hand in hands.items()}, rng
        )
        for seat in rng.sample(seats, len(seats)):
            table.tap(seat, *hands[seat])
            table.wait(0.4)
        table.watch()
        for winner in table.asked_to("take"):
            state: State = table.sight(winner)
            assert state.verdict
            table.key_in(winner, {"card": rng.choice(state.in_deck(state.verdict.loser))})
            table.watch()
        paid = table.sight(None).paid
        decks[paid.loser].remove(next(tag for tag in decks[paid.loser] if tag.card == paid.card))
        if table.asked_to("pay"):
            table.watch(3)
            table.press(paid.winner, "ok")
            table.watch()


def _bid_until_challenged(table: Hands, hands: Mapping[int, Sequence[Animal]], rng: random.Random) -> None:
    caller, heard = _bid_in_turn(table, hands, rng)
    table.press(caller, "liar")
    table.watch()
    if table.sight(caller).spoken:
        table.key_in(caller, values_of(replace(heard.bids[-1], why_you_lying=not heard.wild)))
        table.watch()


def _bid_in_turn(
    table: Hands, hands: Mapping[int, Sequence[Animal]], rng: random.Random
) -> tuple[int, State]:
    """Returns who challenges, and the round as the players heard it: they track bids that are only spoken."""
    state: State = table.sight(None)
    heard = replace(state, rules=replace(state.rules, bidding="tracked"))
    while isinstance(move := choose(heard, heard.turn, hands[heard.turn], rng), Bid):
        heard = replace(heard, bids=(*heard.bids, move))
        if not state.spoken:
            table.key_in(move.seat, values_of(move))
        table.watch(1)
        for seat in without(move.seat, heard.living):
            if Odds(heard, seat, hands[seat]).of(move, heard.wild) < _SURE_ENOUGH_TO_BUTT_IN:
                return seat, heard
    return move.seat, heard

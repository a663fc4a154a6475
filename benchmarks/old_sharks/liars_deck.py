"""The earlier shark at Liar's Deck."""

import math
import random
from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from engine.liars_deck import HAND, LONGEST_PLAY, Card, Challenge, Play, Sight
from firmware_host.games.liars_deck.bots import _plays_the_devil, _without_the_devil
from firmware_host.model.game import Told

# The shark's guesses, tuned against the other two.
_PER_CARD = 0.05  # how much likelier a call is for each further card
_LASTING = 0.95  # the chance that a plan outlasts the others' turns
_BOLDNESS = 0.2  # in favour of calling
_HONESTY = 1.4  # less the share of lies in what a player has shown


def shark(sight: Sight, hand: Sequence[Card], told: Told, rng: random.Random) -> Play | Challenge:
    """Counts the cards that have been shown, and learns how often each player lies and calls."""
    seen, me = _Seen(told), sight.turn
    if sight.must_challenge:
        return Challenge(me)
    if _plays_the_devil(sight, hand, rng):
        return Play(me, ("devil",))
    true = [card for card in _without_the_devil(hand) if _passes(sight, card)]
    false = [card for card in hand if not _passes(sight, card)]
    worth, count, bluff = _best_play(len(true), len(false), seen.suspicion_of(me))
    if sight.claim:
        calling = 2 * _chance_of_a_lie(sight, hand, seen) - 1
        if calling + _BOLDNESS > worth + rng.gauss(0, 0.05):
            return Challenge(me)
    return Play(me, tuple((false if bluff else true)[:count]))


def _best_play(true: int, false: int, suspicion: float) -> tuple[float, int, bool]:
    """Its worth, from -1 for a pull of one's own to 1 for another's; its size; and whether it is a bluff."""
    plays = []
    for bluff, held in ((False, true), (True, false)):
        for count in range(1, min(LONGEST_PLAY, held) + 1):
            rest = (true, false - count) if bluff else (true - count, false)
            # Large plays are called more, and the last cards always.
            called = min(1, suspicion + _PER_CARD * (count - 1)) if any(rest) else 1
            # A plan that is worse than even can be given up for a call.
            later = max(0, _best_play(*rest, suspicion)[0]) * _LASTING if any(rest) else 0
            plays.append((called * (-1 if bluff else 1) + (1 - called) * later, count, bluff))
    return max(plays)


class _Laid(Struct):
    seat: int
    count: int
    shown: Sequence[str] = ()


class _Seen:
    """What anybody at the table could have noticed."""

    def __init__(self, told: Told) -> None:
        self.deal: list[_Laid] = []
        self.plays, self.calls, self.lies = Counter[int](), Counter[int](), Counter[int]()
        for event in told:
            match event["event"]:
                case "round" | "dealt-again":
                    self.deal = []
                case "played":
                    self.deal.append(_Laid(event["seat"], event["count"]))
                    self.plays[event["seat"]] += 1
                case "verdict":
                    for laid in (laid for laid in self.deal[-1:] if laid.seat == event["accused"]):
                        laid.shown = event["cards"]
                    self.calls[event["accused"]] += 1
                    self.lies[event["accused"]] += event["lie"]

    def suspicion_of(self, seat: int) -> float:
        """How often its plays are called."""
        return (self.calls[seat] + 1) / (self.plays[seat] + 3)

    def honesty_of(self, seat: int) -> float:
        """How often it tells the truth when it could."""
        return min(0.85, max(0.25, _HONESTY - (self.lies[seat] + 1.5) / (self.calls[seat] + 3)))


def _passes(sight: Sight, card: str) -> bool:
    return card in (sight.table_card, "joker", "devil")


def _chance_of_a_lie(sight: Sight, hand: Sequence[Card], seen: _Seen) -> float:
    """Over every hand that the claimant may have been dealt, and every way of playing it so far."""
    assert sight.claim
    seat = sight.claim.seat
    known: list[str] = [*hand, *sight.own_plays]
    known += [card for laid in seen.deal if laid.seat != sight.turn for card in laid.shown]
    unseen = Counter[str]({**sight.deck}) - Counter(known)
    true = sum(count for card, count in unseen.items() if _passes(sight, card))
    held = HAND - sum(len(laid.shown) for laid in seen.deal if laid.seat == seat)
    ways = {
        t: float(math.comb(true, t) * math.comb(unseen.total() - true, held - t)) for t in range(held + 1)
    }
    lies = 0.0
    for laid in (laid for laid in seen.deal if laid.seat == seat and not laid.shown):
        after, lies = dict.fromkeys(ways, 0.0), 0.0
        for left, weight in ways.items():
            honest = 0 if left < laid.count else 1 if left == held else seen.honesty_of(seat)
            after[max(0, left - laid.count)] += weight * honest
            after[max(0, min(left, held - laid.count))] += weight * (1 - honest)
            lies += weight * (1 - honest)
        ways, held = after, held - laid.count
    return lies / (sum(ways.values()) or 1)

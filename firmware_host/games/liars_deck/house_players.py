"""The house at Liar's Deck."""

import math
import random
from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec import Struct

from engine.liars_deck import HAND, LONGEST_PLAY, Card, Challenge, Play, Sight
from firmware_host.games.dealer import Mind, Strength
from firmware_host.model.game import Told

# The shark's guesses, tuned against the other two.
_PER_CARD = 0.05  # how much likelier a call is for each further card
_LASTING = 0.95  # the chance that a plan outlasts the others' turns
_BOLDNESS = 0.2  # in favour of calling
_HONESTY = 1.4  # less the share of lies in what a player has shown


def tipsy(sight: Sight, hand: Sequence[Card], told: Told, rng: random.Random) -> Play | Challenge:
    """Hardly looks at its cards."""
    if sight.must_challenge or (sight.claim and rng.random() < 0.3):
        return Challenge(sight.turn)
    if _plays_the_devil(sight, hand, rng):
        return Play(sight.turn, ("devil",))
    hand = _without_the_devil(hand)
    return Play(sight.turn, tuple(rng.sample(hand, rng.randint(1, min(LONGEST_PLAY, len(hand))))))


def regular(sight: Sight, hand: Sequence[Card], told: Told, rng: random.Random) -> Play | Challenge:
    if _plays_the_devil(sight, hand, rng):
        return Play(sight.turn, ("devil",))
    hand = _without_the_devil(hand)
    true = [card for card in hand if card in (sight.table_card, "joker")]
    false = [card for card in hand if card not in true]
    if sight.must_challenge or (sight.claim and rng.random() < _doubt(sight, len(true))):
        return Challenge(sight.turn)
    # The last cards are always challenged, so a true one is worth keeping back.
    bluff = not true or (bool(false) and rng.random() < (0.6 if len(true) == 1 else 0.3))
    cards = false if bluff else true
    count = rng.choices(range(1, LONGEST_PLAY + 1), weights=(6, 3, 1) if bluff else (4, 4, 2))[0]
    return Play(sight.turn, tuple(rng.sample(cards, min(count, len(cards)))))


def _doubt(sight: Sight, true_in_hand: int) -> float:
    """How likely a challenge is: it grows with the claims, against the true cards that others can have."""
    assert sight.claim
    assert sight.table_card
    mine = true_in_hand + sum(card in (sight.table_card, "joker") for card in sight.own_plays)
    elsewhere = sight.deck[sight.table_card] + sight.deck["joker"] - mine
    claimed = sum(claim.count for claim in sight.claims if claim.seat == sight.claim.seat)
    if claimed > elsewhere:
        return 0.95
    expected = elsewhere * HAND / (sum(sight.deck.values()) - HAND)
    nothing_true_to_play = 0.15 if not true_in_hand else 0
    return min(0.9, max(0.06, 0.25 + 0.2 * (claimed - expected) + nothing_true_to_play))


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


def _plays_the_devil(sight: Sight, hand: Sequence[Card], rng: random.Random) -> bool:
    """It is best kept for the last play, which is always called."""
    return "devil" in hand and not sight.must_challenge and (len(hand) == 1 or rng.random() < 0.2)


def _without_the_devil(hand: Sequence[Card]) -> list[Card]:
    return [card for card in hand if card != "devil"]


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


MINDS: Mapping[Strength, Mind] = {"tipsy": tipsy, "regular": regular, "shark": shark}

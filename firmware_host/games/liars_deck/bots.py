"""The house at Liar's Deck."""

import random
from collections import Counter
from collections.abc import Sequence

from engine.game import require
from engine.liars_deck import HAND, LONGEST_PLAY, Card, Challenge, Play, Pull, Sight
from engine.shapes import Malformed, unknown
from firmware_host.games.liars_deck.casual_player import CALL
from firmware_host.games.liars_deck.shark import DEVIL, true_and_false, weigh
from firmware_host.games.stakes import one_of_the_best
from firmware_host.model.game import Bots, Told


def tipsy(sight: Sight, hand: Sequence[Card], told: Told, rng: random.Random) -> Play | Challenge:
    """Hardly looks at its cards."""
    if sight.must_challenge or (sight.claim and rng.random() < 0.3):
        return Challenge(sight.turn)
    if _plays_the_devil(sight, hand, rng):
        return Play(sight.turn, ("devil",))
    hand = [card for card in hand if card != "devil"]
    return Play(sight.turn, tuple(rng.sample(hand, rng.randint(1, min(LONGEST_PLAY, len(hand))))))


def regular(sight: Sight, hand: Sequence[Card], told: Told, rng: random.Random) -> Play | Challenge:
    if _plays_the_devil(sight, hand, rng):
        return Play(sight.turn, ("devil",))
    true, false = true_and_false(sight, hand)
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
    mine = true_in_hand + len(true_and_false(sight, sight.own_plays)[0])
    elsewhere = len(true_and_false(sight, list(Counter(sight.deck).elements()))[0]) - mine
    claimed = sum(claim.count for claim in sight.claims if claim.seat == sight.claim.seat)
    if claimed > elsewhere:
        return 0.95
    expected = elsewhere * HAND / (sum(sight.deck.values()) - HAND)
    nothing_true_to_play = 0.15 if not true_in_hand else 0
    return min(0.9, max(0.06, 0.25 + 0.2 * (claimed - expected) + nothing_true_to_play))


def shark(sight: Sight, hand: Sequence[Card], told: Told, rng: random.Random) -> Play | Challenge:
    if sight.must_challenge:
        return Challenge(sight.turn)
    worths, mix = weigh(sight, hand, told)
    kind = rng.choices([*mix], [*mix.values()])[0] if mix else one_of_the_best(worths, rng)
    if kind == CALL:
        return Challenge(sight.turn)
    (count, lie), (true, false) = kind, true_and_false(sight, hand)
    return Play(sight.turn, ("devil",) if kind == DEVIL else tuple((false if lie else true)[:count]))


def _plays_the_devil(sight: Sight, hand: Sequence[Card], rng: random.Random) -> bool:
    """It is best kept for the last play, which is always called."""
    return "devil" in hand and not sight.must_challenge and (len(hand) == 1 or rng.random() < 0.2)


def vet(sight: Sight, seat: int, hand: Sequence[Card]) -> Pull | None:
    require(not sight.rules.spoken, 'the house needs every play. Set "plays" to "tapped".')
    if sight.to_pull[:1] == (seat,):
        return Pull(seat)
    awaited = "pull" if sight.to_pull else sight.phase
    require(sight.phase == "play", f'nobody is on turn. The record needs a "{awaited}" line next.')
    require(seat == sight.turn, f"seat {seat} is not on turn. Seat {sight.turn} is.")
    require(
        len(hand) == sight.hands[seat],
        f"seat {seat} has {sight.hands[seat]} left, and the hand lists {len(hand)}. List the unplayed cards.",
    )
    for card in hand:
        if card not in sight.deck:
            raise Malformed(unknown("card", card, sight.deck, "the hand"))
        have = [*hand, *sight.own_plays].count(card)
        require(
            have <= sight.deck[card], f"the deck has only {sight.deck[card]} of the {card}. Check the hand."
        )
    return None


BOTS = Bots({"tipsy": tipsy, "regular": regular, "shark": shark}, vet=vet)

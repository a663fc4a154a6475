"""Simulated players of Liar's Deck."""

import random
from collections import Counter
from collections.abc import Sequence
from typing import cast

from engine.game import Challenge
from engine.liars_deck import DECK, HAND, LONGEST_PLAY, Card, Play, Sight, decks_for
from firmware_host.players.hands import Hands, tagged
from firmware_host.referee.entries import Tag

(DEVIL,) = tagged("Devil", ["devil"])


def plays_the_devil(sight: Sight, hand: Sequence[Card], rng: random.Random) -> bool:
    """It is best kept for the last play, which is always called."""
    return "devil" in hand and not sight.must_challenge and (len(hand) == 1 or rng.random() < 0.2)


def without_the_devil(hand: Sequence[Card]) -> list[Card]:
    return [card for card in hand if card != "devil"]


def with_the_swap(cards: Sequence[Tag], sight: Sight) -> list[Tag]:
    out = min((tag.uid for tag in cards if tag.card == sight.swapped), default=None)
    return [DEVIL if tag.uid == out else tag for tag in cards]


def choose(sight: Sight, hand: Sequence[Card], rng: random.Random) -> Play | Challenge:
    if plays_the_devil(sight, hand, rng):
        return Play(sight.turn, ("devil",))
    hand = without_the_devil(hand)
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


def box(players: int) -> list[Tag]:
    return [
        tag
        for deck in range(decks_for(players))
        for tag in tagged(f"deck {deck + 1}", Counter(DECK).elements())
    ]


def play_out(table: Hands, rng: random.Random) -> None:
    cards, hands = box(len(table.sight(None).seats)), dict[int, list[Tag]]()
    while not table.asked_to("over"):
        if living := table.asked_to("deal"):
            rng.shuffle(cards)
            dealt = with_the_swap(cards, table.sight(None))
            hands = {seat: dealt[HAND * number :][:HAND] for number, seat in enumerate(living)}
            table.watch(1.5)
            table.press(rng.choice(living), "ok")
        elif losers := table.asked_to("pull"):
            table.watch(1)
            table.press(losers[0], "ok")
        else:
            seat = table.asked_to("play")[0]
            _take_turn(table, seat, hands[seat], rng)
        table.watch(0.8)


def _take_turn(table: Hands, seat: int, hand: list[Tag], rng: random.Random) -> None:
    move = choose(table.sight(seat), [cast(Card, tag.card) for tag in hand], rng)
    if isinstance(move, Challenge):
        table.press(seat, "liar")
        return
    for card in move.cards:
        tag = next(tag for tag in hand if tag.card == card)
        hand.remove(tag)
        table.tap(seat, tag)
        table.wait(0.4)
    table.press(seat, "ok")

"""The house at a real table, where it plays from five real cards that somebody has tapped for it."""

from collections import Counter

from engine.liars_deck import Sight
from firmware_host.games.liars_deck.bots import BOTS
from firmware_host.model.asks import Actions, Ask
from firmware_host.model.game import House, Turn


def _answer(turn: Turn, ask: Ask) -> Actions:
    sight: Sight = turn.position.sight
    # If it took the seat over in mid-round, the earlier plays were not from these cards.
    played = sight.own_plays[::-1][: len(turn.dealt) - sight.hands[turn.seat]]
    hand = sorted((Counter(turn.dealt) - Counter[str](played)).elements())
    return (BOTS[turn.strength](sight, hand, turn.told, turn.rng),)


def _cards_held(sight: Sight, seat: int) -> int:
    return sight.hands[seat] if sight.phase == "play" and seat in sight.living else 0


HOUSE = House(_answer, {"plays": "tapped"}, deck=lambda sight: sight.deck, cards_held=_cards_held)

"""How often each house player beats a weaker one: two seats, alternated, on the engine alone."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any

from engine import liars_deck
from engine.game import Move, Round, plain
from engine.why_you_lying import game as why_you_lying
from firmware_host.games import GAMES, dealer_of
from firmware_host.games.dealer import STRENGTHS, Strength

SEATS, HAND = (1, 2), 5


def _deal(state: Any, rng: random.Random) -> dict[int, list[Any]]:
    if isinstance(state, liars_deck.State):
        cards = rng.sample(list(Counter(state.deck).elements()), HAND * len(SEATS))
        return {1: cards[:HAND], 2: cards[HAND:]}
    if isinstance(state, why_you_lying.State):
        return {seat: rng.sample(list(Counter(state.decks[seat]).elements()), HAND) for seat in SEATS}
    return {seat: [] for seat in SEATS}


def _no_choice(game: str, state: Any, hands: Mapping[int, Sequence[Any]], rng: random.Random) -> Move | None:
    engine = GAMES[game].engine
    sight = engine.sight(state, None)
    if sight.phase == "reveal":
        seat = next(seat for seat in SEATS if seat not in state.hands)
        return why_you_lying.Reveal(seat, tuple(hands[seat]))
    if sight.phase in ("pull", "draw", "take", "drink"):
        return rng.choice(list(engine.legal_moves(state)))
    return GAMES[game].steps.chance(sight, rng)


def winner(game: str, players: Mapping[int, Strength], seed: int) -> int:
    engine, rng = GAMES[game].engine, random.Random(seed)
    state, told = engine.begin(SEATS, engine.rules()), list[dict[str, Any]]()
    hands: dict[int, list[Any]] = {}
    while not (won := engine.sight(state, None).winner):
        if (move := _no_choice(game, state, hands, rng)) is None:
            seat = engine.sight(state, None).turn
            move = dealer_of(game).minds[players[seat]](engine.sight(state, seat), hands[seat], told, rng)
            for card in move.cards if isinstance(move, liars_deck.Play) else ():
                hands[seat].remove(card)
        state, events = engine.apply(state, move)
        told += map(plain, events)
        if any(isinstance(event, Round | liars_deck.DealtAgain) for event in events):
            hands = _deal(state, rng)
    return int(won)


def win_rate(game: str, one: Strength, other: Strength, games: int = 1000) -> float:
    seats = ((seed, 1 + seed % 2) for seed in range(games))
    return sum(winner(game, {seat: one, 3 - seat: other}, seed) == seat for seed, seat in seats) / games


if __name__ == "__main__":
    pairs = list(combinations(reversed(STRENGTHS), 2))
    print(f"| game | {' | '.join(f'{one} beats {other}' for one, other in pairs)} |\n|---|---|---|---|")
    for name, game in GAMES.items():
        print(f"| {game.title} | {' | '.join(f'{win_rate(name, *pair):.1%}' for pair in pairs)} |")

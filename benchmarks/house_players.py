"""Whole games between house players, on the engine alone. docs/shark.md has the figures."""

import math
import random
import sys
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any, NamedTuple

from engine import liars_deck
from engine.game import Challenge, Event, Move, Round, Won
from engine.seats import clockwise_after
from engine.why_you_lying import game as why_you_lying
from firmware_host.games import GAMES
from firmware_host.games.why_you_lying.bots import calls_out_of_turn
from firmware_host.model.entries import STRENGTHS

HAND = 5
UNSEEN = 1_000_000  # the first seed. The shark was tried out on lower ones only
VARIANTS: Mapping[str, Sequence[Mapping[str, Any]]] = {
    "liars-deck": [{}, {"after_survival": "redeal-loser-opens", "devil": True}],
    "why-you-lying": [{}, {"easy": True}],
    "liars-dice": [{}, {"wild_ones": True, "spot_on": True}],
}


class Step(NamedTuple):
    state: Any
    hands: Mapping[int, Sequence[Any]]
    told: Sequence[Event]
    move: Move
    chosen_by: int | None


def _deal(state: Any, rng: random.Random) -> dict[int, list[Any]]:
    if isinstance(state, liars_deck.State):
        cards = rng.sample(list(Counter(state.deck).elements()), HAND * len(state.living))
        return {seat: cards[at :: len(state.living)] for at, seat in enumerate(state.living)}
    if isinstance(state, why_you_lying.State):
        return {seat: rng.sample(list(Counter(state.decks[seat]).elements()), HAND) for seat in state.living}
    return {seat: [] for seat in state.open.living}


def _no_choice(game: str, state: Any, hands: Mapping[int, Sequence[Any]], rng: random.Random) -> Move | None:
    engine = GAMES[game].engine
    sight = engine.sight(state, None)
    if sight.phase == "reveal":
        seat = next(seat for seat in state.living if seat not in state.hands)
        return why_you_lying.Reveal(seat, tuple(hands[seat]))
    if sight.phase in ("pull", "draw", "take", "drink"):
        return rng.choice(list(engine.legal_moves(state)))
    return GAMES[game].steps.chance(sight, rng)


def play(
    game: str, players: Mapping[int, Any], seed: int, butting_in: bool = False, **rules: Any
) -> Iterator[Step]:
    """Each move, before it is made."""
    engine, rng, minds = GAMES[game].engine, random.Random(seed), GAMES[game].bots().by_strength
    state, told = engine.begin(tuple(sorted(players)), engine.rules(**rules)), list[Event]()
    hands: dict[int, list[Any]] = {}
    while not engine.sight(state, None).winner:
        seat, move = None, _no_choice(game, state, hands, rng)
        if not move and butting_in and isinstance(state, why_you_lying.State) and state.bid:
            for other in clockwise_after(state.turn, state.living)[:-2]:
                if not move and calls_out_of_turn(players[other], other, state, hands[other], told, rng):
                    move = Challenge(other)
        if not move:
            seat = engine.sight(state, None).turn
            move = minds[players[seat]](engine.sight(state, seat), hands[seat], told, rng)
        yield Step(state, hands, told, move, seat)
        for card in move.cards if seat and isinstance(move, liars_deck.Play) else ():
            hands[seat or 0].remove(card)
        state, events = engine.apply(state, move)
        told += events
        if any(isinstance(event, Round | liars_deck.DealtAgain) for event in events):
            hands = _deal(state, rng)


def win_rate(
    game: str, one: str, others: str, games: int = 1000, seats: int = 2, first: int = UNSEEN, **how: Any
) -> float:
    """Of one player against a table of the others, taking each seat in turn."""
    wins = 0
    for seed in range(first, first + games):
        seat = 1 + seed % seats
        *_, last = play(game, {**dict.fromkeys(range(1, seats + 1), others), seat: one}, seed, **how)
        wins += last.told[-1] == Won(seat)
    return wins / games


def _measured(game: str, one: str, others: str, games: int, **how: Any) -> str:
    """With a 95% confidence interval."""
    rate = win_rate(game, one, others, games, **how)
    return f"{rate:.1%} ± {196 * math.sqrt(rate * (1 - rate) / games):.1f}"


def main(games: int) -> None:
    print("| game | settings | 2 seats | 4 seats | 6 seats |\n|---|---|---|---|---|")
    for name, variants in VARIANTS.items():
        for rules in variants:
            rates = (
                _measured(name, "shark", "regular", games * 4 // n**2, seats=n, **rules) for n in (2, 4, 6)
            )
            settings = ", ".join(
                f"`{key}`" if value is True else f"`{value}`" for key, value in rules.items()
            )
            print(f"| {GAMES[name].title} | {settings or 'the defaults'} | {' | '.join(rates)} |", flush=True)
    pairs = list(combinations(reversed(STRENGTHS), 2))
    print(f"\n| game | {' | '.join(f'{one} beats {other}' for one, other in pairs)} |\n|---|---|---|---|")
    for name, game in GAMES.items():
        print(f"| {game.title} | {' | '.join(_measured(name, *pair, games) for pair in pairs)} |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 675)

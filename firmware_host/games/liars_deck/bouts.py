"""Looks up a move for two players. A bout runs from a deal or a pull to the next call.

A row of the table is "SIZES DEALT HELD:", for the plays of the bout and the player's true cards at its
start and now. Then for each move, how often to make it and its worth, in hundredths.
"""

from collections.abc import Sequence
from itertools import takewhile

from engine.liars_deck import Sight
from firmware_host.games.liars_deck.casual_player import CALL, Lay, lays
from firmware_host.games.liars_deck.solved import BOUTS
from firmware_host.games.liars_deck.watching import Laid, passes


def solved(sight: Sight, true: int, false: int, deal: Sequence[Laid]) -> dict[Lay, tuple[int, int]]:
    """Empty where the table has no row: with more players, or after a lie that wasted a true card."""
    bout = list(takewhile(lambda laid: laid.true is None, reversed(deal)))[::-1]
    if len(sight.living) != 2 or bool(bout) != bool(sight.claim):
        return {}
    before = "deal"
    if sight.rules.after_survival == "play-on":
        before = "deal to play on" if any(sight.pulls.values()) else "first deal to play on"
    for called in deal[: len(deal) - len(bout)][-1:]:
        before = "truth" if called.true == called.cards else "lie"
    theirs, mine = (sum(laid.cards for laid in bout[::-1][first::2]) for first in (0, 1))
    cards = [true + false + mine, sum(sight.hands[s] for s in sight.living if s != sight.turn) + theirs]
    opener, other = reversed(cards) if len(bout) % 2 else cards
    dealt = true + sum(passes(sight.table_card, card) for card in sight.own_plays[::-1][:mine])
    sizes = "".join(str(laid.cards) for laid in bout)
    row = BOUTS.get((opener, other, before), "").partition(f"\n{sizes or 0} {dealt} {true}:")[2]
    figures = (each.split("/") for each in row.partition("\n")[0].split())
    moves = [CALL] * bool(bout) + lays(true, false)
    return {lay: (int(often), int(worth)) for lay, (often, worth) in zip(moves, figures, strict=False)}

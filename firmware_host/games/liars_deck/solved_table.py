"""Looks up a move for two players. An exchange runs from a deal or a pull to the next call.

`solved.json` is written by `python -m tools.solve_liars_deck`. An exchange's key there is the cards that each
player holds, and what came before. A row's key is the sizes of the exchange's plays, and the player's true
cards at its start and now. The row has "OFTEN/WORTH" for each move, both in hundredths.
"""

from collections.abc import Sequence
from functools import cache
from itertools import takewhile

import msgspec

from engine.liars_deck import Sight, is_true
from firmware_host.games.liars_deck.casual_player import CALL, MoveKind, possible_plays
from firmware_host.games.liars_deck.habits import SeenPlay


@cache
def _table() -> dict[str, dict[str, str]]:
    from importlib.resources import files  # slow to import, and needed only with two players

    return msgspec.json.decode((files(__package__) / "solved.json").read_bytes(), type=dict)


def solved(sight: Sight, true: int, false: int, deal: Sequence[SeenPlay]) -> dict[MoveKind, tuple[int, int]]:
    """Empty where the table has no row: with more players, or after a lie that wasted a true card."""
    exchange = list(takewhile(lambda play: play.true is None, reversed(deal)))[::-1]
    if len(sight.living) != 2 or bool(exchange) != bool(sight.claim):
        return {}
    before = "deal"
    if sight.rules.after_survival == "play-on":
        before = "deal to play on" if any(sight.pulls.values()) else "first deal to play on"
    for called in deal[: len(deal) - len(exchange)][-1:]:
        before = "truth" if called.true == called.cards else "lie"
    theirs, mine = (sum(play.cards for play in exchange[::-1][first::2]) for first in (0, 1))
    cards = [true + false + mine, sum(sight.hands[s] for s in sight.living if s != sight.turn) + theirs]
    opener, other = reversed(cards) if len(exchange) % 2 else cards
    dealt = true + sum(is_true(card, sight.table_card) for card in sight.own_plays[::-1][:mine])
    sizes = "".join(str(play.cards) for play in exchange)
    row = _table().get(f"{opener} {other} {before}", {}).get(f"{sizes or 0} {dealt} {true}", "")
    figures = (each.split("/") for each in row.split())
    moves = [CALL] * bool(exchange) + possible_plays(true, false)
    return {kind: (int(often), int(worth)) for kind, (often, worth) in zip(moves, figures, strict=False)}

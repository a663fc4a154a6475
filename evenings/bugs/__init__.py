"""Proves the checker: plants one bug at a time in the running product, and plays until it is caught."""

from itertools import count

from evenings.bugs.catalogue import FOUND, PLANTED
from evenings.bugs.planting import Bug
from evenings.evening import Evening

__all__ = ["FOUND", "PLANTED", "hunt"]

_GAMES_TO_TRY = 1000


def hunt(bug: Bug) -> tuple[int, str] | None:
    """The first seed that fails with the bug in place, and the kind of promise that it breaks."""
    games, seeds = 0, count(bug.seed)
    with bug.planted():
        while games < _GAMES_TO_TRY:
            outcome = Evening(
                next(seeds), twins=bug.breaks == "secret", game=bug.game, cards=bug.cards
            ).play()
            if outcome.broken:
                return outcome.seed, outcome.broken
            games += outcome.games.total()
    return None

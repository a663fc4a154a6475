"""The made-up cards that the benchmarks and the tests play with."""

from importlib import import_module

from firmware_host.games import package_of
from firmware_host.games.box import box
from firmware_host.model.entries import Tag


def box_of(name: str, players: int) -> list[Tag]:
    """Without the cards that only a variant uses."""
    game = import_module(package_of(name)).GAME
    return [tag for tag in box(game, game.rules_of({}), players) if game.cards.piles[tag.card].count]

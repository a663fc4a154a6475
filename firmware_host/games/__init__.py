"""Each game above its rules is one folder here. docs/adding-a-game.md says what a folder holds."""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from firmware_host.games.box import box
from firmware_host.model.entries import Tag
from firmware_host.model.game import AnyTableGame, TableRules

if TYPE_CHECKING:
    from firmware_host.games.phone import OnAPhone

#: In the lobby's order.
_FOLDERS = (
    "liars_deck",
    "why_you_lying",
    "liars_dice",
)

_PACKAGES = {each.GAME.name: each for each in (import_module(f"{__name__}.{name}") for name in _FOLDERS)}

GAMES: Mapping[str, AnyTableGame] = {name: package.GAME for name, package in _PACKAGES.items()}


def package_of(game: str) -> str:
    return _PACKAGES[game].__name__


def every_card(players: int, table_rules: TableRules) -> list[Tag]:
    """Made-up tags for all that every game and option needs."""
    return [tag for game in GAMES.values() for tag in box(game, game.rules_of(table_rules), players)]


@cache
def on_a_phone(game: str) -> "OnAPhone":
    """A game needs no phone.py, unless it has secrets to show or a form that is long."""
    from firmware_host.games.phone import OnAPhone

    return module.PHONE if (module := part_of(game, "phone")) else OnAPhone()


def part_of(game: str, name: str) -> Any:
    """One of the modules that a game may do without, or None."""
    module = f"{package_of(game)}.{name}"
    return import_module(module) if find_spec(module) else None

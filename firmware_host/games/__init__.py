"""Each game above its rules is one folder here. docs/adding-a-game.md says what a folder holds."""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from firmware_host.model.entries import Tag
from firmware_host.model.game import AnyTableGame, TableRules

if TYPE_CHECKING:
    from firmware_host.games.dealer import Dealer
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


def dealer_of(game: str) -> type["Dealer"]:
    """It is loaded when it is asked for, since a real table has no use for it."""
    dealer: type[Dealer] = import_module(f"{package_of(game)}.dealer").DEALER
    return dealer


def dealers_cards(players: int, table_rules: TableRules) -> list[Tag]:
    """All that every game and option needs."""
    boxes = (dealer_of(name).box_under(game.rules_of(table_rules), players) for name, game in GAMES.items())
    return [tag for box in boxes for tag in box]


@cache
def on_a_phone(game: str) -> "OnAPhone":
    """Likewise. A game needs no phone.py, unless it has secrets to show or a form that is long."""
    from firmware_host.games.phone import OnAPhone

    return module.PHONE if (module := part_of(game, "phone")) else OnAPhone()


def part_of(game: str, name: str) -> Any:
    """One of the modules that a game may do without, or None."""
    module = f"{package_of(game)}.{name}"
    return import_module(module) if find_spec(module) else None

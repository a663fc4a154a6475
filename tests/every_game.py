"""The one list of games that the properties run over: the table's own, and the manual's example."""

from itertools import product

from hypothesis import strategies as st
from msgspec import inspect

from engine.why_you_lying.animals import ANIMALS
from firmware_host.games import GAMES
from tests import example_game

EXAMPLE = GAMES.get("all-queens") or example_game.load()  # a reader may have added it
EVERY_GAME = {**GAMES, EXAMPLE.name: EXAMPLE}

_BEYOND_A_CHOICE = {
    "animals": [
        {},
        {"cricket": {"wings": 5, "cards": 7}},
        {"spider": {"legs": 0}, "fish": {"legs": 1}},
        {animal: {"cards": 2} for animal in ANIMALS},
    ]
}


def settings_of(engine):
    """Any of them, as its rules declare them."""

    def values(field):
        if isinstance(field.type, inspect.BoolType):
            return [False, True]
        return getattr(field.type, "values", None) or _BEYOND_A_CHOICE[field.name]

    fields = inspect.type_info(engine.rules).fields
    return st.fixed_dictionaries({field.name: st.sampled_from(values(field)) for field in fields})


def variants_of(game):
    """Every mix of the options that the lobby offers."""
    values = product(*(setting.values for setting in game.settings.values()))
    return [dict(zip(game.settings, mix, strict=True)) for mix in values]

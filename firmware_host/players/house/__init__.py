"""House players. Each is handed its seat's sight, its own hand and the events so far, and nothing else."""

import random
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, get_args

from engine.game import Move
from firmware_host.players.house import liars_deck, liars_dice, why_you_lying
from firmware_host.referee.match import Told

Strength = Literal["tipsy", "regular", "shark"]
STRENGTHS: tuple[Strength, ...] = get_args(Strength)  # weakest first

Mind = Callable[[Any, Sequence[Any], Told, random.Random], Move]

MINDS: Mapping[str, Mapping[Strength, Mind]] = {
    name: {"tipsy": game.tipsy, "regular": game.regular, "shark": game.shark}
    for name, game in (
        ("liars-deck", liars_deck),
        ("why-you-lying", why_you_lying),
        ("liars-dice", liars_dice),
    )
}

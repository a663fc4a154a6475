"""What is fixed about a table for as long as the daemon runs."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct, field

from engine.game import Rules
from engine.record import read_rules
from firmware_host.referee.game import AnyTableGame, Names


class Setup(Struct, frozen=True, kw_only=True):
    names: Names  # every seat, from 1
    games: Mapping[str, AnyTableGame]
    house_rules: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    challenge_wait: float = 1.0
    seats_to_find: tuple[int, ...] = ()  # those to which the config gives no reader
    servo: bool = True
    fast: bool = False

    def rules(self, game: AnyTableGame, settings: Mapping[str, Any]) -> Rules:
        """The settings over the house rules. Raises Malformed."""
        name = game.engine.name
        return read_rules(game.engine, {**self.house_rules.get(name, {}), **settings}, f"rules.{name}")

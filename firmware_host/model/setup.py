"""What is fixed about a table for as long as the daemon runs."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from msgspec import Struct, field

from engine.game import Rules
from engine.record import read_rules
from firmware_host.model.game import AnyTableGame, Names


class Offer(Struct, frozen=True):
    game: AnyTableGame
    rules: Rules


class Setup(Struct, frozen=True, kw_only=True, dict=True):
    names: Names  # every seat, from 1
    games: Mapping[str, AnyTableGame]
    house_rules: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    challenge_wait: float = 1.0
    seats_to_find: tuple[int, ...] = ()  # those to which the config gives no reader
    servo: bool = True
    fast: bool = False

    def rules(self, game: AnyTableGame, settings: Mapping[str, Any]) -> Rules:
        """The settings over the house rules. Raises Malformed."""
        house_rules = self.house_rules.get(game.name, {})
        return read_rules(game.engine, {**house_rules, **settings}, f"rules.{game.name}")

    @cached_property
    def offers(self) -> Sequence[Offer]:
        """What the lobby steps through."""
        every = [
            Offer(g, self.rules(g, variant)) for g in self.games.values() for variant in ({}, *g.variants)
        ]
        return [offer for at, offer in enumerate(every) if offer not in every[:at]]

"""What the config and the owner have settled about a table. It changes only between games."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import product
from typing import Any, Literal

from msgspec import Struct, field
from msgspec.structs import replace

from engine.game import Rules
from engine.phrases import _
from engine.record import read_rules
from firmware_host.model.game import AnyTableGame, Names


class Offer(Struct, frozen=True):
    game: AnyTableGame
    rules: Rules

    def having(self, **settings: object) -> "Offer":
        return Offer(self.game, replace(self.rules, **settings))

    @property
    def for_the_house(self) -> "Offer":
        return self.having(**self.game.house().needs) if self.game.house else self

    @property
    def against_the_house(self) -> str | None:
        if self.game.house is None:
            return _("The house cannot play this game")
        return None if self == self.for_the_house else _("The house needs tapped plays and keyed bids")


class Setup(Struct, frozen=True, kw_only=True, dict=True):
    names: Names  # every seat, from 1
    games: Mapping[str, AnyTableGame]
    table_rules: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    challenge_wait: float = 1.0
    seats_to_find: tuple[int, ...] = ()  # those to which the config gives no reader
    servo: bool = True
    fast: bool = False
    turn_timer: int = 0  # seconds
    phones: bool | Literal["menu"] = False
    without_a_panel: frozenset[int] = frozenset()
    real_cards: bool = True  # at the virtual table there is nothing to enrol, find or shut down
    rules_set_after: int = 0  # this game, when the owner last saved the house rules

    def rules(self, game: AnyTableGame, settings: Mapping[str, Any]) -> Rules:
        """The settings over the house rules. Raises Malformed."""
        table_rules = self.table_rules.get(game.name, {})
        return read_rules(game.engine, {**table_rules, **settings}, f"rules.{game.name}")

    def offer(self, game: AnyTableGame) -> Offer:
        """With the house rules."""
        return Offer(game, self.rules(game, {}))

    @cached_property
    def offers(self) -> Sequence[Offer]:
        """Every game, with every mix of its options."""
        return _once(mix for g in self.games.values() for mix in (self.offer(g), *_mixes(self.offer(g))))


def _mixes(offer: Offer) -> Iterator[Offer]:
    settings = offer.game.settings
    for values in product(*(setting.values for setting in settings.values())):
        yield offer.having(**dict(zip(settings, values, strict=True)))


def _once(offers: Iterable[Offer]) -> list[Offer]:
    every = list(offers)
    return [offer for at, offer in enumerate(every) if offer not in every[:at]]

"""How much a table needs: of filament, time, screws and feet from the models, and of cards from the games."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from firmware_host.games.box import box
from firmware_host.model.game import AnyTableGame
from kit.printed.figures import Figures, Variant


class Needs(NamedTuple):
    grams: dict[str, float]  # by colour
    minutes: int
    screws: int
    feet: int


def to_print(*orders: tuple[Figures, Variant, int]) -> Needs:
    """Each order is so many of one variant."""
    grams: dict[str, float] = {}
    sums: Counter[str] = Counter()
    for figures, variant, times in orders:
        sums.update(screws=times * variant.screws, feet=times * variant.feet)
        for name, count in variant.counts.items():
            part = figures.parts[name]
            grams[part.colour] = grams.get(part.colour, 0) + times * count * part.grams
            sums.update(minutes=times * count * part.minutes)
    return Needs(grams, sums["minutes"], sums["screws"], sums["feet"])


def for_a_table(figures: Mapping[str, Figures], seats: int) -> Needs:
    times = {"seat": seats, "base": 1, "revolver": 1}
    return to_print(*((figures[name], figures[name].usual, times[name]) for name in times))


def cards(game: AnyTableGame, players: int) -> int:
    """With those that only a variant uses."""
    return len(box(game, game.rules_of({}), players))

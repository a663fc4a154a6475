"""The animals, and the settings that say how the game is played with them."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Literal

from msgspec import Meta, Struct

from engine import game

Animal = Literal["mascot", "rabbit", "chicken", "fish", "spider", "cricket"]
Kind = Literal["wings", "legs"]

KINDS: tuple[Kind, ...] = ("wings", "legs")

#: Lowest first. The box gives few of these figures; `Rules.animals` corrects them.
LIMBS: Mapping[Animal, Mapping[Kind, int]] = {
    "mascot": {"wings": 0, "legs": 2},
    "rabbit": {"wings": 0, "legs": 4},
    "chicken": {"wings": 2, "legs": 2},
    "fish": {"wings": 0, "legs": 0},
    "spider": {"wings": 0, "legs": 8},
    "cricket": {"wings": 4, "legs": 6},
}
ANIMALS: tuple[Animal, ...] = tuple(LIMBS)
COPIES = 5  # of each animal in a deck
HAND = 5

Limbs = Annotated[int, Meta(ge=0, le=100)]


class Correction(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    wings: Limbs | None = None
    legs: Limbs | None = None


class Rules(game.Rules, frozen=True):
    bidding: Literal["tracked", "spoken"] = "tracked"
    easy: bool = False
    total_may_fall: bool = False
    animals: Mapping[Animal, Correction] = {}

    def limbs(self, kind: Kind, cards: Iterable[Animal]) -> int:
        """The wings or the legs on these cards. A mascot keeps its own, whatever it stands for."""
        total = 0
        for animal in cards:
            corrected = getattr(self.animals.get(animal), kind, None)
            total += LIMBS[animal][kind] if corrected is None else corrected
        return total


def rank(animal: Animal) -> int:
    return ANIMALS.index(animal)

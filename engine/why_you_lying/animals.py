"""The animals, and the settings that say how the game is played with them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct

from engine import game

Animal = Literal["mascot", "rabbit", "chicken", "fish", "spider", "cricket"]
Kind = Literal["wings", "legs"]
Figure = Kind | Literal["cards"]

KINDS: tuple[Kind, ...] = ("wings", "legs")

#: Lowest first, with the cards of each in a deck. The box gives few of these; `Rules.animals` corrects them.
FIGURES: Mapping[Animal, Mapping[Figure, int]] = {
    "mascot": {"wings": 0, "legs": 2, "cards": 5},
    "rabbit": {"wings": 0, "legs": 4, "cards": 5},
    "chicken": {"wings": 2, "legs": 2, "cards": 5},
    "fish": {"wings": 0, "legs": 0, "cards": 5},
    "spider": {"wings": 0, "legs": 8, "cards": 5},
    "cricket": {"wings": 4, "legs": 6, "cards": 5},
}
ANIMALS: tuple[Animal, ...] = tuple(FIGURES)
WILD: Animal = "mascot"
HAND = 5
MOST_LIMBS, MOST_CARDS = 100, 20

Limbs = Annotated[int, Meta(ge=0, le=MOST_LIMBS)]


class Correction(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    wings: Limbs | None = None
    legs: Limbs | None = None
    cards: Annotated[int, Meta(ge=1, le=MOST_CARDS)] | None = None


class Rules(game.Rules, frozen=True, dict=True):
    bidding: Literal["tracked", "spoken"] = "tracked"
    easy: bool = False
    total_may_fall: bool = False
    animals: Mapping[Animal, Correction] = {}

    def figure(self, animal: Animal, name: Figure) -> int:
        corrected: int | None = getattr(self.animals.get(animal), name, None)
        return FIGURES[animal][name] if corrected is None else corrected

    @property
    def deck(self) -> Counter[Animal]:
        """A player's, before any card is paid."""
        return Counter({animal: self.figure(animal, "cards") for animal in ANIMALS})

    def limbs(self, kind: Kind, cards: Iterable[Animal]) -> int:
        """The wings or the legs on these cards. A mascot keeps its own, whatever it stands for."""
        return sum(self.figure(animal, kind) for animal in cards)

    @cached_property
    def most_in_a_hand(self) -> Mapping[Kind, int]:
        cards = list(self.deck.elements())
        return {kind: sum(sorted(self.figure(card, kind) for card in cards)[-HAND:]) for kind in KINDS}


def rank(animal: Animal) -> int:
    return ANIMALS.index(animal)


def how_many(animal: Animal, cards: Sequence[Animal], wild: bool) -> int:
    """The cards that count towards a bid on that animal."""
    return cards.count(animal) + (cards.count(WILD) if wild and animal != WILD else 0)

"""What the tasks with cards share."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct

from firmware_host.model.decks import Deck, Decks
from firmware_host.model.menu import Keys, Option, Page, Screen, Step, refuse
from firmware_host.referee.menu.lists import pick

_LONGEST_LABEL = 14

# What a 125 kHz reader makes of silence or of a stuck line, and what some phones always send.
_NO_CARDS = ("0" * 10, "F" * 10, "0" * 8, "01020304")


class CardTask(Struct, frozen=True):
    decks: Callable[[], Decks]  # as they are now
    back: Step  # to wherever it was begun

    @property
    def finish(self) -> Keys:
        return {"OK": ("finish", self.back), "LIAR": ("back", self.back)}

    def which_deck(
        self, title: str, then: Callable[["CardTask", Deck], Page], with_empty: bool = False, chosen: int = 0
    ) -> Screen:
        def option(deck: Deck) -> Option:
            words = f"{label(deck.name)}: {len(self.decks().cards(deck))} of {deck.size}"
            return Option(deck.folded, words, Step(partial(then, self, deck)))

        def options() -> list[Option]:
            return list(map(option, self.decks().listed(with_empty)))

        return partial(pick, "which-deck", title, options, self.back, chosen)

    def objection(self, uid: str) -> Step | None:
        """Why this tag cannot be enrolled, if it cannot."""
        if tag := self.decks().enrolled.get(uid):
            return refuse(f"Enrolled already: {tag.card} of {label(tag.deck)}")
        return refuse("That is no card's id") if uid in _NO_CARDS else None


def label(deck_name: str) -> str:
    name = deck_name if len(deck_name) <= _LONGEST_LABEL else deck_name[: _LONGEST_LABEL - 2].rstrip() + ".."
    return name[:1].upper() + name[1:]

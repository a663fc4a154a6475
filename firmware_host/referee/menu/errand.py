"""What the errands with cards share."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct

from firmware_host.referee.box import Box, Deck
from firmware_host.referee.menu.pages import Keys, Page, Screen, Step, pick, refuse

_LONGEST_LABEL = 14

# What a 125 kHz reader makes of silence or of a stuck line, and what some phones always send.
_NO_CARDS = ("0" * 10, "F" * 10, "0" * 8, "01020304")


class Errand(Struct, frozen=True):
    box: Box
    back: Step  # to wherever it was begun

    @property
    def finish(self) -> Keys:
        return {"OK": ("finish", self.back), "LIAR": ("back", self.back)}

    def which_deck(
        self, title: str, then: Callable[["Errand", Deck], Page], with_empty: bool = False, chosen: int = 0
    ) -> Screen:
        def options() -> list[tuple[str, Step]]:
            return [
                (
                    f"{label(deck.name)}: {len(self.box.cards(deck))} of {deck.size}",
                    Step(partial(then, self, deck)),
                )
                for deck in self.box.decks(with_empty)
            ]

        return partial(pick, title, options, self.back, chosen)

    def objection(self, uid: str) -> Step | None:
        """Why this tag cannot be enrolled, if it cannot."""
        if tag := self.box.enrolled.get(uid):
            return refuse(f"Enrolled already: {tag.card} of {label(tag.deck)}")
        return refuse("That is no card's id") if uid in _NO_CARDS else None


def label(deck_name: str) -> str:
    name = deck_name if len(deck_name) <= _LONGEST_LABEL else deck_name[: _LONGEST_LABEL - 2].rstrip() + ".."
    return name[:1].upper() + name[1:]

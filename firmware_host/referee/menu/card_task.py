"""What the tasks with cards share."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct

from engine.phrases import _, capitalised, pgettext
from firmware_host.model.decks import Deck, Decks
from firmware_host.model.entries import Tag
from firmware_host.model.menu import Keys, Option, Page, Screen, Step, refuse
from firmware_host.referee.menu.lists import pick

# What a 125 kHz reader makes of silence or of a stuck line, and what some phones always send.
_NO_CARDS = ("0" * 10, "F" * 10, "0" * 8, "01020304")

PRESS_OK = _("Now press OK")
SEEN_ALREADY = Step(tune="tick", notice=_("Seen already"))


def so_far(deck: Deck, card: str, count: int, of: int) -> str:
    return _("{what}: {count} of {all}", what=capitalised(deck.pile_name(card)), count=count, all=of)


def answer_first(uid: str) -> Step:
    """For a card that comes while a page asks a question."""
    return refuse(_("No card now. Pick a button first"))


class CardTask(Struct, frozen=True):
    decks: Callable[[], Decks]  # as they are now
    back: Step  # to wherever it was begun

    @property
    def finish(self) -> Keys:
        return {
            "OK": (pgettext("button", "finish"), self.back),
            "LIAR": (pgettext("button", "back"), self.back),
        }

    def pile_keys(self, count: int, end: Step, skip: Step) -> Keys:
        """A pile with no card needs a hold, so that a double press passes over none."""
        stop: Keys = {"LIAR": (pgettext("button", "stop"), self.back)}
        if count:
            return {"OK": (pgettext("button", "next pile"), end), **stop}
        return {"hold OK": (pgettext("button", "skip"), skip), **stop}

    def which_deck(
        self, title: str, then: Callable[["CardTask", Deck], Page], with_empty: bool = False, chosen: int = 0
    ) -> Screen:
        def option(deck: Deck) -> Option:
            words = _(
                "{what}: {count} of {all}",
                what=deck.label,
                count=len(self.decks().cards(deck)),
                all=deck.size,
            )
            return Option(deck.folded, words, Step(partial(then, self, deck)))

        def options() -> list[Option]:
            return list(map(option, self.decks().listed(with_empty)))

        return partial(pick, "which-deck", title, options, self.back, chosen)

    def words_for(self, tag: Tag) -> dict[str, str]:
        deck = self.decks().deck_of(tag)
        return (
            {"card": deck.piles[tag.card].name, "deck": deck.label}
            if deck
            else {"card": tag.card, "deck": tag.deck}
        )

    def objection(self, uid: str) -> Step | None:
        """Why this tag cannot be enrolled, if it cannot."""
        if tag := self.decks().enrolled.get(uid):
            return refuse(_("Enrolled already: {card} of {deck}", **self.words_for(tag)))
        return refuse(_("That is no card's id")) if uid in _NO_CARDS else None

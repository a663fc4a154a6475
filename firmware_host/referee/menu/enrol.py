"""Guided enrolment: the table asks for each pile of a deck in turn."""

from functools import partial

from firmware_host.referee.box import Deck
from firmware_host.referee.cues import Tune
from firmware_host.referee.entries import CardChange, Tag
from firmware_host.referee.menu.errand import Errand, label
from firmware_host.referee.menu.pages import Keys, Page, Screen, Step


def which_deck(errand: Errand) -> Screen:
    """It opens on the deck that was left unfinished, or else on the first that is not whole."""
    box = errand.box
    decks, last = box.decks(with_empty=True), next(reversed(list(box.enrolled.values())), None)
    short = [deck for deck in decks if deck.lacks(box.cards(deck))]
    first = next((deck for deck in short if last and deck.holds(last)), (short or decks)[0])
    return errand.which_deck("Enrol which?", sort, with_empty=True, chosen=decks.index(first))


def sort(errand: Errand, deck: Deck) -> Page:
    cards = errand.box.cards(deck)
    if not deck.lacks(cards):
        # No undo here: NEXT meant "down" a moment ago.
        return Page(title=label(deck.name), headline="Whole already", keys=errand.finish, done=True)
    if cards or deck.size == 1:
        return enrol(errand, deck)
    return Page(
        title=label(deck.name),
        headline=f"Sort into {len(deck.lacks(()))} piles",
        details=("One for each kind of card.", "Keep them off the pad."),
        keys={"OK": ("begin", Step(partial(enrol, errand, deck))), "LIAR": ("back", errand.back)},
    )


def enrol(errand: Errand, deck: Deck, skipped: frozenset[str] = frozenset()) -> Page:
    """The register is its memory, so it goes on from wherever it was stopped."""
    cards = errand.box.cards(deck)
    lacking = deck.lacks(cards)
    title, progress = f"Enrol {label(deck.name)}", (deck.size - lacking.total(), deck.size)
    undo: Keys = {}
    if cards:
        last = cards[-1]
        back_to_it = partial(enrol, errand, deck, skipped - {last.card})
        undo = {
            "NEXT": ("undo", Step(back_to_it, CardChange(forget=(last,)), "tick", f"Last {last.card} undone"))
        }
    card = next((card for card in lacking if card not in skipped), None)
    if card is None:
        return Page(
            title=title,
            headline="Some skipped" if lacking else "All done!",
            details=("{} of {} cards enrolled".format(*progress),),
            progress=progress,
            keys={**undo, **errand.finish},
            done=True,
        )

    def take(uid: str) -> Step:
        # Another sound at a pile's end, since nobody looks at the screen for each card.
        tune: Tune = "card" if lacking[card] > 1 else "pile" if len(lacking) > 1 else "win"
        change = CardChange(enrol=(Tag(uid, deck.name, card),))
        return errand.objection(uid) or Step(partial(enrol, errand, deck, skipped), change, tune)

    pile, skip = deck.piles[card], Step(partial(enrol, errand, deck, skipped | {card}))
    return Page(
        title=title,
        picture=pile.picture,
        headline=f"{pile.title}: {pile.count - lacking[card]} of {pile.count}",
        details=(f"Tap the {'next ' if lacking[card] < pile.count else 'first ' * (pile.count > 1)}{card}",),
        progress=progress,
        keys={**undo, "OK": ("skip", skip), "LIAR": ("stop", errand.back)},
        on_card=take,
    )

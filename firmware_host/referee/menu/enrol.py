"""Guided enrolment: the table asks for each pile of a deck in turn."""

from functools import partial

from engine.phrases import _, capitalised, ngettext, pgettext
from firmware_host.model.cues import Tune
from firmware_host.model.decks import Deck
from firmware_host.model.entries import CardChange
from firmware_host.model.game import Pile
from firmware_host.model.menu import Keys, Page, Screen, Step
from firmware_host.referee.menu.card_task import CardTask


def which_deck(task: CardTask) -> Screen:
    """It opens on the deck that was left unfinished, or else on the first that is not whole."""
    known = task.decks()
    decks, last = known.listed(with_empty=True), next(reversed(list(known.enrolled.values())), None)
    short = [deck for deck in decks if deck.lacks(known.cards(deck))]
    first = next((deck for deck in short if last and deck.holds(last)), (short or decks)[0])
    return task.which_deck(_("Enrol which?"), sort, with_empty=True, chosen=decks.index(first))


def sort(task: CardTask, deck: Deck) -> Page:
    cards = task.decks().cards(deck)
    if not deck.lacks(cards):
        # No undo here: NEXT meant "down" a moment ago.
        return Page(id="sort", title=deck.label, headline=_("Whole already"), keys=task.finish, done=True)
    if cards or deck.size == 1:
        return enrol(task, deck)
    return Page(
        id="sort",
        title=deck.label,
        headline=ngettext("Sort into {n} pile", "Sort into {n} piles", len(deck.lacks(()))),
        details=(_("One for each kind of card."), _("Keep them off the pad.")),
        keys={
            "OK": (pgettext("button", "begin"), Step(partial(enrol, task, deck))),
            "LIAR": (pgettext("button", "back"), task.back),
        },
    )


def enrol(task: CardTask, deck: Deck, skipped: frozenset[str] = frozenset()) -> Page:
    """The register is its memory, so it goes on from wherever it was stopped."""
    cards = task.decks().cards(deck)
    lacking = deck.lacks(cards)
    title, progress = _("Enrol {deck}", deck=deck.label), (deck.size - lacking.total(), deck.size)
    undo: Keys = {}
    if cards:
        last = cards[-1]
        back_to_it = partial(enrol, task, deck, skipped - {last.card})
        undo = {
            "NEXT": (
                pgettext("button", "undo"),
                Step(
                    back_to_it,
                    CardChange(forget=(last,)),
                    "tick",
                    _("Last {card} undone", card=deck.piles[last.card].name),
                ),
            )
        }
    card = next((card for card in lacking if card not in skipped), None)
    if card is None:
        return Page(
            id="enrol",
            title=title,
            headline=_("Some skipped") if lacking else _("All done!"),
            details=(_("{count} of {all} cards enrolled", count=progress[0], all=deck.size),),
            progress=progress,
            keys={**undo, **task.finish},
            done=True,
        )

    def take(uid: str) -> Step:
        # Another sound at a pile's end, since nobody looks at the screen for each card.
        tune: Tune = "card" if lacking[card] > 1 else "pile" if len(lacking) > 1 else "win"
        change = CardChange(enrol=(deck.game.tag(uid, deck.name, card),))
        return task.objection(uid) or Step(partial(enrol, task, deck, skipped), change, tune)

    pile, skip = deck.piles[card], Step(partial(enrol, task, deck, skipped | {card}))
    return Page(
        id="enrol",
        title=title,
        picture=pile.picture,
        headline=_(
            "{what}: {count} of {all}",
            what=capitalised(deck.pile_name(card)),
            count=pile.count - lacking[card],
            all=pile.count,
        ),
        details=(_tap_it(pile, lacking[card]),),
        progress=progress,
        keys={
            **undo,
            "OK": (pgettext("button", "skip"), skip),
            "LIAR": (pgettext("button", "stop"), task.back),
        },
        on_card=take,
    )


def _tap_it(pile: Pile, lacking: int) -> str:
    # Translators: {card} has no article. Put it after a colon if an article would have to agree with it.
    if lacking < pile.count:
        return _("Tap the next {card}", card=pile.name)
    return (
        _("Tap the first {card}", card=pile.name) if pile.count > 1 else _("Tap the {card}", card=pile.name)
    )

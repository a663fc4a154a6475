"""Checking a deck, and giving a new tag to a card whose own is dead."""

from collections import Counter
from collections.abc import Callable, Collection
from functools import partial

from msgspec.structs import replace

from engine.phrases import _, capitalised, ngettext, pgettext
from firmware_host.model.decks import Deck
from firmware_host.model.entries import CardChange, Tag
from firmware_host.model.menu import Keys, Option, Page, Step, refuse
from firmware_host.referee.menu.card_task import CardTask
from firmware_host.referee.menu.enrol import enrol
from firmware_host.referee.menu.lists import in_pairs, pick
from firmware_host.referee.menu.put_right import if_nearly_known

Seen = frozenset[Tag]


def check(task: CardTask, deck: Deck, seen: Seen = frozenset()) -> Page:
    cards = task.decks().cards(deck)
    done = len(seen.intersection(cards))
    if done == len(cards):
        return _findings(task, deck, seen)
    findings = Step(partial(_findings, task, deck, seen))
    return Page(
        id="check",
        title=_("Check {deck}", deck=deck.label),
        headline=_("{count} of {all}", count=done, all=len(cards)),
        details=(_("Tap each, in any order"),),
        progress=(done, len(cards)),
        keys={
            "OK": (pgettext("button", "that is all"), findings),
            "LIAR": (pgettext("button", "stop"), task.back),
        },
        on_card=partial(_tick_off, task, cards, seen, partial(check, task, deck)),
    )


def which_card(task: CardTask, deck: Deck) -> Page:
    def options() -> list[Option]:
        held = [card for card in deck.piles if any(tag.card == card for tag in task.decks().cards(deck))]
        return [
            Option(card, capitalised(deck.piles[card].name), Step(partial(find_the_dead, task, deck, card)))
            for card in held
        ]

    return pick("which-card", _("Which card?"), options, task.back)


def find_the_dead(task: CardTask, deck: Deck, card: str, seen: Seen = frozenset()) -> Page:
    """A dead tag cannot say which it was, so the others of its pile are ruled out."""
    pile, cards = deck.piles[card], [tag for tag in task.decks().cards(deck) if tag.card == card]
    unseen = tuple(tag for tag in cards if tag not in seen)
    if len(unseen) <= 1:
        return _retag(task, deck, unseen)
    several_dead: Keys = (
        {"OK": (pgettext("button", "no more read"), Step(partial(_retag, task, deck, unseen)))}
        if seen
        else {}
    )
    return Page(
        id="find-the-dead",
        title=_("Replace a tag"),
        picture=pile.picture,
        headline=_("{count} of {all}", count=len(cards) - len(unseen), all=len(cards) - 1),
        details=(_("Tap the other {cards}", cards=deck.pile_name(card)),),
        progress=(len(cards) - len(unseen), len(cards) - 1),
        keys={**several_dead, "LIAR": (pgettext("button", "stop"), task.back)},
        on_card=partial(_tick_off, task, cards, seen, partial(find_the_dead, task, deck, card)),
    )


def _tick_off(
    task: CardTask, wanted: Collection[Tag], seen: Seen, then: Callable[[Seen], Page], uid: str
) -> Step:
    tag = task.decks().enrolled.get(uid)
    if tag is None:
        return if_nearly_known(task, uid) or refuse(_("Tag not enrolled"))
    if tag not in wanted:
        return refuse(_("That is the {card} of {deck}", **task.words_for(tag)))
    return (
        Step(tune="tick", notice=_("Seen already"))
        if tag in seen
        else Step(partial(then, seen | {tag}), tune="card")
    )


def _findings(task: CardTask, deck: Deck, seen: Seen) -> Page:
    cards = task.decks().cards(deck)
    unseen = tuple(tag for tag in cards if tag not in seen)
    missing = Counter(tag.card for tag in unseen) + deck.lacks(cards)
    keys = task.finish
    if unseen:
        tap_on, retag = Step(partial(check, task, deck, seen)), Step(partial(_retag, task, deck, unseen))
        keys = {
            "NEXT": (pgettext("button", "more"), tap_on),
            **keys,
            "OK": (pgettext("button", "retag"), retag),
        }
    elif missing:
        keys = {**keys, "OK": (pgettext("button", "enrol them"), Step(partial(enrol, task, deck)))}
    verdict = ngettext("{n} missing", "{n} missing", missing.total()) if missing else _("All here!")
    kinds = in_pairs(deck.counted({card: missing[card] for card in deck.piles if missing[card]}))
    crowded = len(kinds) > 2
    return Page(
        id="findings",
        title=verdict if crowded else _("Checked"),
        headline="" if crowded else verdict,
        details=kinds
        or (ngettext("{n} card of {deck}", "{n} cards of {deck}", len(cards), deck=deck.label),),
        keys=keys,
        done=True,
    )


def _retag(task: CardTask, deck: Deck, dead: tuple[Tag, ...], replaced: int = 0) -> Page:
    """An old id is forgotten only as its new one is enrolled."""
    if not dead:
        details = (_("Tags replaced: {count}", count=replaced),)
        return Page(
            id="new-tags",
            title=_("New tags"),
            headline=_("All done!"),
            details=details,
            keys=task.finish,
            done=True,
        )

    def take(uid: str) -> Step:
        rest = tuple(tag for tag in dead if tag.uid != uid)
        if rest != dead:
            return Step(partial(_retag, task, deck, rest, replaced), tune="tick", notice=_("That one reads"))
        change = CardChange(forget=dead[:1], enrol=(replace(dead[0], uid=uid),))
        return task.objection(uid) or Step(
            partial(_retag, task, deck, dead[1:], replaced + 1), change, "pile"
        )

    return Page(
        id="new-tags",
        title=_("New tags"),
        picture=deck.piles[dead[0].card].picture,
        headline=capitalised(deck.piles[dead[0].card].name),
        details=(_("Peel off the old tag, and tap the new one"),),
        keys={"LIAR": (pgettext("button", "stop"), task.back)},
        on_card=take,
    )

"""What is this card? And forgetting it, or its whole deck."""

from functools import partial

from engine.phrases import _, capitalised, pgettext
from firmware_host.model.decks import Deck
from firmware_host.model.entries import CardChange, Tag
from firmware_host.model.menu import Page, Proposal, Step, refuse
from firmware_host.referee.menu.card_task import CardTask
from firmware_host.referee.menu.fix_ids import if_nearly_known


def identify(task: CardTask, uid: str | None = None) -> Page:
    tag = task.decks().enrolled.get(uid or "")
    return Page(
        id="identify",
        title=_("What is this?"),
        picture=task.decks().picture(tag) if tag else None,
        headline=capitalised(task.words_for(tag)["card"])
        if tag
        else _("Not enrolled")
        if uid
        else _("Tap a card"),
        details=(task.words_for(tag)["deck"], tag.uid) if tag else (uid or _("to see what it is"),),
        keys={"LIAR": (pgettext("button", "back"), task.back)},
        on_card=lambda uid: if_nearly_known(task, uid) or Step(partial(identify, task, uid), tune="card"),
    )


def forget_a_card(task: CardTask) -> Page:
    def take(uid: str) -> Step:
        tag = task.decks().enrolled.get(uid)
        return Step(partial(_forget_card, task, tag), tune="card") if tag else refuse(_("Tag not enrolled"))

    return Page(
        id="forget-a-card",
        title=_("Forget a card"),
        headline=_("Tap the card"),
        details=(_("that the table is to forget"),),
        keys={"LIAR": (pgettext("button", "back"), task.back)},
        on_card=take,
    )


def forget_deck(task: CardTask, deck: Deck) -> Page:
    cards = tuple(task.decks().cards(deck))
    proposal = Proposal(_("Forget the deck?"), CardChange(forget=cards), deck.label)
    forget = Step(task.back.to, proposal, "move", _("{deck} is forgotten", deck=deck.label))
    return Page(
        id="forget-it",
        title=_("Forget it?"),
        headline=deck.label,
        details=(_("Cards enrolled: {count}", count=len(cards)),),
        keys={
            "hold OK": (pgettext("button", "forget"), forget),
            "LIAR": (pgettext("button", "keep"), task.back),
        },
    )


def _forget_card(task: CardTask, tag: Tag) -> Page:
    another = partial(forget_a_card, task)
    forget = Step(
        another, CardChange(forget=(tag,)), "move", _("The {card} is forgotten", **task.words_for(tag))
    )
    return Page(
        id="forget-it",
        title=_("Forget it?"),
        picture=task.decks().picture(tag),
        headline=capitalised(task.words_for(tag)["card"]),
        details=(task.words_for(tag)["deck"],),
        keys={
            "hold OK": (pgettext("button", "forget"), forget),
            "LIAR": (pgettext("button", "keep"), Step(another)),
        },
    )

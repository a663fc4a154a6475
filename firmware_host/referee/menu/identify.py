"""What is this card? And forgetting it, or its whole deck."""

from functools import partial

from msgspec.structs import replace

from engine.phrases import _, capitalised, pgettext
from firmware_host.model.decks import Deck
from firmware_host.model.entries import CardChange, Tag
from firmware_host.model.menu import Keys, Page, Proposal, Step, refuse
from firmware_host.referee.menu.card_task import CardTask
from firmware_host.referee.menu.fix_ids import if_nearly_known


def identify(task: CardTask, uid: str | None = None) -> Page:
    page = Page(
        id="identify",
        title=_("What is this?"),
        headline=_("Not enrolled") if uid else _("Tap a card"),
        details=(uid or _("to see what it is"),),
        keys=task.go_back,
        on_card=lambda uid: if_nearly_known(task, uid) or Step(partial(identify, task, uid), tune="card"),
    )
    tag = task.decks().enrolled.get(uid or "")
    return _showing(page, task, tag, tag.uid) if tag else page


def forget_a_card(task: CardTask) -> Page:
    def take(uid: str) -> Step:
        tag = task.decks().enrolled.get(uid)
        return Step(partial(_forget_card, task, tag), tune="card") if tag else refuse(_("Tag not enrolled"))

    return Page(
        id="forget-a-card",
        title=_("Forget a card"),
        headline=_("Tap the card"),
        details=(_("that the table is to forget"),),
        keys=task.go_back,
        on_card=take,
    )


def forget_deck(task: CardTask, deck: Deck) -> Page:
    cards = tuple(task.decks().cards(deck))
    proposal = Proposal(_("Forget the deck?"), CardChange(forget=cards), deck.label)
    forget = Step(task.back.to, proposal, "move", _("{deck} is forgotten", deck=deck.label))
    details = (_("Cards enrolled: {count}", count=len(cards)),)
    return replace(_forget_it(forget, keep=task.back), headline=deck.label, details=details)


def _forget_card(task: CardTask, tag: Tag) -> Page:
    another, notice = partial(forget_a_card, task), _("The {card} is forgotten", **task.words_for(tag))
    forget = Step(another, CardChange(forget=(tag,)), "move", notice)
    return _showing(_forget_it(forget, keep=Step(another)), task, tag)


def _forget_it(forget: Step, keep: Step) -> Page:
    keys: Keys = {
        "hold OK": (pgettext("button", "forget"), forget),
        "LIAR": (pgettext("button", "keep"), keep),
    }
    return Page(id="forget-it", title=_("Forget it?"), keys=keys)


def _showing(page: Page, task: CardTask, tag: Tag, *more: str) -> Page:
    words, picture = task.words_for(tag), task.decks().picture(tag)
    return replace(page, picture=picture, headline=capitalised(words["card"]), details=(words["deck"], *more))

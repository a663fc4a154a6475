"""What is this card? And forgetting it, or its whole deck."""

from functools import partial

from firmware_host.model.decks import Deck
from firmware_host.model.entries import CardChange, Tag
from firmware_host.model.menu import Page, Proposal, Step, refuse
from firmware_host.referee.menu.card_task import CardTask, label
from firmware_host.referee.menu.put_right import if_nearly_known


def identify(task: CardTask, uid: str | None = None) -> Page:
    tag = task.decks().enrolled.get(uid or "")
    return Page(
        id="identify",
        title="What is this?",
        picture=task.decks().picture(tag) if tag else None,
        headline=tag.card.title() if tag else "Not enrolled" if uid else "Tap a card",
        details=(label(tag.deck), tag.uid) if tag else (uid or "to see what it is",),
        keys={"LIAR": ("back", task.back)},
        on_card=lambda uid: if_nearly_known(task, uid) or Step(partial(identify, task, uid), tune="card"),
    )


def forget_a_card(task: CardTask) -> Page:
    def take(uid: str) -> Step:
        tag = task.decks().enrolled.get(uid)
        return Step(partial(_forget_card, task, tag), tune="card") if tag else refuse("Tag not enrolled")

    return Page(
        id="forget-a-card",
        title="Forget a card",
        headline="Tap the card",
        details=("that the table is to forget",),
        keys={"LIAR": ("back", task.back)},
        on_card=take,
    )


def forget_deck(task: CardTask, deck: Deck) -> Page:
    cards = tuple(task.decks().cards(deck))
    proposal = Proposal("Forget the deck?", CardChange(forget=cards), label(deck.name))
    forget = Step(task.back.to, proposal, "move", f"{label(deck.name)} is forgotten")
    return Page(
        id="forget-it",
        title="Forget it?",
        headline=label(deck.name),
        details=(f"Cards enrolled: {len(cards)}",),
        keys={"hold OK": ("forget", forget), "LIAR": ("keep", task.back)},
    )


def _forget_card(task: CardTask, tag: Tag) -> Page:
    another = partial(forget_a_card, task)
    forget = Step(another, CardChange(forget=(tag,)), "move", f"The {tag.card} is forgotten")
    return Page(
        id="forget-it",
        title="Forget it?",
        picture=task.decks().picture(tag),
        headline=tag.card.title(),
        details=(label(tag.deck),),
        keys={"hold OK": ("forget", forget), "LIAR": ("keep", Step(another))},
    )

"""One of the menu's tasks without a referee, for the commands that run it at a terminal."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from msgspec.structs import replace

from firmware_host.model.cues import Reaction, Sound
from firmware_host.model.decks import Deck, Decks
from firmware_host.model.entries import CardChange, Change
from firmware_host.model.inputs import (
    CardsChanged,
    Gesture,
    Input,
    Look,
    Opening,
    PadHealth,
    PadsWired,
    PortTapped,
)
from firmware_host.model.menu import CLOSE, Page, Proposal, Screen, Step
from firmware_host.model.setup import Setup
from firmware_host.referee.input.card_tracker import CardTracker
from firmware_host.referee.input.pads import Pads
from firmware_host.referee.menu import check, enrol, retag, seats
from firmware_host.referee.menu.card_task import CardTask
from firmware_host.referee.menu.dialogue import Dialogue
from firmware_host.referee.menu.in_the_lobby import CARD_TASKS

_FOR_ONE_DECK: Mapping[str, Callable[[CardTask, Deck], Page]] = {
    "enrol": enrol.enrol,
    "check": check.check,
    "replace": retag.which_card,
}


class StandaloneMenu:
    """It takes inputs as the referee does. It has one pad, and it never times out."""

    def __init__(self, decks: Decks, entry: str, about: Deck | Setup | None = None) -> None:
        """`entry` is an id from the lobby's menu."""
        self._decks, self._cards = decks, CardTracker(Pads(1))
        self.notice, self.closed = "", False
        self._trouble: str | None = None
        task = CardTask(lambda: self._decks, CLOSE)
        if isinstance(about, Setup):
            first: Screen = partial(seats.ask, about, CLOSE)
        else:
            first = partial(_FOR_ONE_DECK[entry], task, about) if about else CARD_TASKS[entry][1](task)
        self._dialogue = Dialogue(first, 0)

    @property
    def page(self) -> Page:
        return self._dialogue.page()

    @property
    def remark(self) -> str:
        return f"{self._trouble} Waiting for it." if self._trouble else self.notice

    def handle(self, happening: Input, now: float) -> Reaction:
        reaction = Reaction()
        for step in self._steps(self._decks.with_enrolled_ids(happening), now):
            action = step.action.action if isinstance(step.action, Proposal) else step.action
            if isinstance(action, Change):
                reaction.to_store.append(action)
            if isinstance(action, CardChange):
                self._decks = self._decks.after(action)
            self.notice, self.closed = step.notice, step.to == "close"
            reaction.cues += [Sound(step.tune)] if step.tune else []
        reaction.listen_to = frozenset(
            self._cards.pads.kinds if self.page.on_card and not self._trouble else ()
        )
        reaction.surveying = self.page.on_port is not None
        return reaction

    def _steps(self, happening: Input, now: float) -> Iterator[Step]:
        match happening:
            case _ if self.closed:
                return
            case Gesture():
                yield self._dialogue.press(happening, now)
            case Look():
                yield from self._dialogue.look(happening, self._cards, self._decks.enrolled, now)
            case PortTapped(reader):
                yield self._dialogue.port_tapped(reader, now)
            case Opening(kinds) | PadsWired(kinds):
                self._cards.pads.kinds = kinds
            case PadHealth(trouble=trouble):
                self._trouble = trouble
            case CardsChanged(enrolled):
                self._decks = replace(self._decks, enrolled=enrolled)

"""What a menu is made of. A page only says what is shown, and what each button or card leads to."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal

from msgspec import Struct

from firmware_host.model.cues import Tune
from firmware_host.model.entries import Change, FoundReader, Tag
from firmware_host.model.inputs import (
    EndGame,
    Gesture,
    Mishap,
    PlayUnsaved,
    SeatTheHouse,
    ShutDown,
)
from firmware_host.model.setup import Offer
from firmware_host.model.view import AnyCode, Column, Picture, View

Key = Literal["NEXT", "OK", "hold OK", "LIAR"]

#: Called whenever the page is needed, so that it is never out of date.
Screen = Callable[[], "Page"]


class Proposal(Struct, frozen=True):
    """An action that needs OK from a second seat."""

    question: str
    action: EndGame | Mishap | Change
    about: str = ""
    #: If it cannot be undone, what comes of it. With no second seat to ask, its proposer is asked again.
    warning: str = ""


class StartFrom(Struct, frozen=True):
    """The seat starts the lobby's game, as it now offers it."""

    seat: int
    offer: Offer


class NamedCard(Struct, frozen=True):
    seat: int
    tag: Tag


MenuAction = (
    Change
    | Offer
    | StartFrom
    | SeatTheHouse
    | EndGame
    | Mishap
    | NamedCard
    | Gesture
    | PlayUnsaved
    | ShutDown
    | Proposal
)


class Step(Struct, frozen=True):
    to: Screen | Literal["stay", "close"] = "stay"
    action: MenuAction | None = None
    tune: Tune | None = None
    notice: str = ""
    owners: bool = False  # a seat's phone may not take it


def refuse(reason: str) -> Step:
    return Step(tune="refusal", notice=reason)


CLOSE = Step("close")

Keys = Mapping[Key, tuple[str, Step]]  # each with its label. One that has none gets no hint


class Option(Struct, frozen=True):
    id: str
    label: str
    step: Step


class Page(Struct, frozen=True, kw_only=True):
    id: str  # a press that was meant for a page with another id is dropped
    title: str
    about: str = ""  # where pages of one id differ, what this one is for
    headline: str = ""
    marked: str = ""  # after the headline: what NEXT changes
    details: Sequence[str] = ()
    columns: tuple[Column, ...] = ()
    view: View | None = None  # a game's own screen, in place of the rest
    picture: Picture | None = None
    code: AnyCode | None = None
    in_words: bool = False
    options: Sequence[Option] = ()
    chosen: int = 0
    progress: tuple[int, int] | None = None  # so many, of so many
    keys: Keys
    on_card: Callable[[str], Step] | None = None
    #: A page that hears every port is on every seat's screen, since whoever works it walks round the table.
    on_port: Callable[[FoundReader], Step] | None = None
    at_seat: int | None = None  # where they should be
    awaits_a_press: bool = False  # it hears cards, but none leads on
    is_long_read: bool = False  # so it stays open for longer with no press
    done: bool = False  # the task has come to its result

    @property
    def words(self) -> str:
        chosen = (option.label for option in self.options[self.chosen : self.chosen + 1])
        return " | ".join(filter(None, (self.title, self.headline + self.marked, *self.details, *chosen)))

"""What a page may ask of the virtual table."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from engine.seats import FEWEST_SEATS, MOST_SEATS
from firmware_host.model.entries import Strength
from firmware_host.model.inputs import Button

Sitter = Literal["person", "phone"] | Strength


class _Order(Struct, frozen=True, tag_field="do", forbid_unknown_fields=True):
    pass


class AtASeat(_Order, frozen=True):
    seat: int


class Push(AtASeat, frozen=True, tag="push"):
    button: Button
    down: bool


class Press(AtASeat, frozen=True, tag="press"):
    buttons: Annotated[tuple[Button, ...], Meta(min_length=1, max_length=2)]
    held: bool = False


class Put(AtASeat, frozen=True, tag="put"):
    """Cards go on the pad, by their places in the hand."""

    cards: Annotated[tuple[int, ...], Meta(max_length=20)]


class Say(AtASeat, frozen=True, tag="bid"):
    bid: dict[str, Any]


class Unsay(AtASeat, frozen=True, tag="unsay"):
    """A bid that was only spoken is taken back."""


class SitDown(_Order, frozen=True, tag="sit"):
    company: Annotated[tuple[Sitter, ...], Meta(min_length=FEWEST_SEATS, max_length=MOST_SEATS)]
    offer: int


Order = Push | Press | Put | Say | Unsay | SitDown

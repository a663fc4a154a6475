"""What a game may add to a phone's page: its forms drawn whole, and what only that seat may see."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from firmware_host.model.form import Draft, Values
from firmware_host.model.game import Position


class Choice(Struct, frozen=True, omit_defaults=True):
    """One touch, which may fill in several fields."""

    words: str
    values: Values
    chosen: bool = False
    art: str = ""


class Row(Struct, frozen=True):
    label: str
    choices: Sequence[Choice]


class Tab(Struct, frozen=True):
    """A touch on one of its choices turns to the next tab."""

    words: str  # what is chosen on it
    rows: Sequence[Row]


class WholeForm(Struct, frozen=True):
    tabs: Sequence[Tab]
    makes: Row  # a touch on one of these makes the move


class Secret(Struct, frozen=True):
    name: str  # its key in the seat's view
    hint: str  # on the button that shows it
    values: Sequence[Any]
    art: Sequence[str]


def field_by_field(position: Position[Any], seat: int, draft: Draft) -> WholeForm:
    """For a form that its game has no words for, so the fields' own names are shown."""

    def tab(name: str) -> Tab:
        value, options = draft.values[name], draft.form[name](draft.values)
        choices = [Choice(str(each), {name: each}, each == value, art=str(each)) for each in options]
        return Tab(str(value), [Row(name.capitalize(), choices)])

    return WholeForm(list(map(tab, draft.stops or draft.values)), Row("", [Choice("OK", draft.values)]))


class OnAPhone(Struct, frozen=True):
    """Each is handed that seat's own sight."""

    forms: Mapping[str, Callable[[Position[Any], int, Draft], WholeForm]] = {}  # by step
    secret: Callable[[Position[Any]], Secret | None] = lambda position: None
    #: Whose bid it is that this seat types.
    bidder: Callable[[int, Draft], int] = lambda seat, draft: seat

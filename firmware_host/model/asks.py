"""What the table can want of a seat. A game says which; how each is answered is written once."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any, Literal

from msgspec import Struct

from engine.game import Move
from engine.phrases import _
from firmware_host.model.entries import Coloured, Dealt, HouseDealt, HouseSits, Paused, TakenBack
from firmware_host.model.form import Draft, Form, Values

Actions = tuple[Move | Paused | TakenBack | Coloured | HouseSits | HouseDealt | Dealt, ...]

GO_ON = Paused(None)
DEAL = "deal"  # the step at which the players shuffle and deal
LIFT = "lift"  # a reveal was taken back, and cards may still lie on the pads
HAND = "hand"  # the step at which a person taps the cards that a house player was dealt
TOO_LATE = _("Too late: LIAR was called first")
NOBODY = 0  # in place of the seat that is accused: LIAR was pressed by mistake


class Refusal(Exception):
    """The table will not do that. The reason goes on a screen: keep it short, and free of secrets."""


class Ask(Struct, frozen=True, kw_only=True):
    step: str
    #: Tells one asking from the next at the same step. What a seat has counted or keyed in lasts as long.
    key: Hashable = None


class Wait(Ask, frozen=True, kw_only=True):
    step: str = "wait"
    reason: str  # why NEXT and OK do nothing


class Confirm(Ask, frozen=True, kw_only=True):
    then: Actions
    anyone: bool = False  # every seat is asked, and one OK does for all


class Collect(Ask, frozen=True, kw_only=True):
    most: int
    #: On OK, with 1 to `most` cards; at once, with exactly `most`; when every seat has exactly `most` and a
    #: drum roll has passed; or "witnessed": after a drum roll if the cards settle the matter and none is
    #: doubted, or else on the loser's OK. A time-out never ends it. If its pad is lost, a seat confirms.
    ends: Literal["on-ok", "at-once", "together", "witnessed"]
    move: Callable[[tuple[Any, ...]], Move | HouseDealt]
    face_up: bool = False
    alone: tuple[str, ...] = ()  # the cards that cannot be laid with others
    #: If cards that were used since the last deal do not count again, the hint that says so.
    used_hint: str | None = None
    #: What to do about cards that the rules refuse, if tapping them again may not help.
    impossible_hint: str | None = None
    settles: Callable[[tuple[Any, ...]], bool] = lambda cards: False  # with fewer than `most`
    loser: Callable[[tuple[Any, ...]], int] | None = None  # if these cards are witnessed, and are all
    flaw: Callable[[tuple[Any, ...]], str | None] = lambda cards: None  # of all `most`, though face down
    next_seat: int | None = None  # whose pad shows that the players have gone on without this seat's OK

    @property
    def fewest(self) -> int:
        return self.most if self.ends in ("at-once", "together") else 1


class Witness(Ask, frozen=True, kw_only=True):
    """The seat watches another show its cards, and may be asked to vouch for them with OK."""

    step: str = "wait"
    of: int
    #: For the caller, until a card is shown: what accusing each other seat does, the likeliest first, and
    #: what accusing NOBODY does.
    instead: Mapping[int, Actions] = {}


class Choose(Ask, frozen=True, kw_only=True):
    form: Form
    then: Callable[[Values], Actions]
    hold_to_commit: bool = False  # otherwise OK on the last field commits
    #: Whether what would be committed has been seen. If not, OK only moves on.
    on_show: Callable[[Draft], bool] = lambda draft: True
    starts_at: str | None = None  # a field, if not the first
    liar_goes_back: bool = False  # to the field before, where LIAR has nothing to challenge

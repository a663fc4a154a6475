"""Wording that the games share."""

from collections.abc import Sequence

from engine.game import Challenged, Event, Left, Misdealt, Won
from engine.phrases import listed
from firmware_host.model.game import Names
from firmware_host.model.words import so_many

_LONGEST_ON_A_SCREEN = 8


def one(thing: str) -> str:
    return f"an {thing}" if thing[0] in "aeiou" else f"a {thing}"


def short(name: str) -> str:
    """A name, as it goes into a sentence on a screen."""
    return name if len(name) <= _LONGEST_ON_A_SCREEN else name[: _LONGEST_ON_A_SCREEN - 1].rstrip() + "."


def waiting_for(names: Sequence[str]) -> str:
    who = listed([short(name) for name in names])
    return f"Waiting for {who if len(names) == 1 or len(who) <= 10 else so_many(len(names), 'player')}"


def tell_shared(event: Event, names: Names) -> str | None:
    match event:
        case Challenged(seat, accused):
            return f"{names[seat]} calls {names[accused]} a liar!"
        case Misdealt():
            return "A misdeal: the round is void."
        case Left(seat):
            return f"{names[seat]} leaves the game."
        case Won(seat):
            return f"{names[seat]} wins the game!"
    return None

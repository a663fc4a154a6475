"""The revolver's part in a game, whether it stands for a bullet or for poison."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from engine.game import Events
from firmware_host.games.pictures import GONE, SKULL, SMALL_SKULL
from firmware_host.games.words import short
from firmware_host.model.game import Beat, Position
from firmware_host.model.view import Picture, View

_VERDICT_TIME = 2.5
_SUSPENSE = 2.0
_CLICK_TIME = 1.5
_BANG_TIME = 3.0

ViewFor = Callable[[int], View]


def verdict(events: Events, lie: bool, screens: ViewFor) -> list[Beat]:
    return [Beat(events, "lie" if lie else "truth", pause=_VERDICT_TIME, view=screens)]


def pull(after: Position[Any], events: Events, dead: bool, waiting: ViewFor, outcome: ViewFor) -> list[Beat]:
    """`waiting` must be made from what was known before."""
    bang = dead and not after.family
    return [
        Beat(tune="cock", hammer="cock", pause=_SUSPENSE, view=waiting),
        Beat(hammer="bang" if bang else "click", view=waiting),
        Beat(
            events,
            "bang" if bang else "out" if dead else "click",
            pause=_BANG_TIME if dead else _CLICK_TIME,
            view=outcome,
        ),
        Beat(tune="win" if after.sight.winner else None),
    ]


def fate(position: Position[Any], seat: int) -> str:
    return "out" if position.family or seat in position.left else "dead"


def grave(position: Position[Any], seat: int) -> Picture:
    return SMALL_SKULL if fate(position, seat) == "dead" else GONE


def death(frame: View, position: Position[Any], victim: int) -> View:
    who = "You are" if frame.me.seat == victim else f"{short(position.names[victim])} is"
    frame = replace(frame, prompt=f"{who} {fate(position, victim)}")
    return (
        replace(frame, headline=("OUT!",))
        if position.family
        else replace(frame, picture=SKULL, headline=("BANG!",))
    )


def survives(position: Position[Any], seat: int, survivor: int) -> str:
    you, they = ("stay in", "stays in") if position.family else ("live", "lives")
    return f"You {you}" if seat == survivor else f"{short(position.names[survivor])} {they}"

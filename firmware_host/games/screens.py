"""The parts of a screen that the games share."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from engine.phrases import _, pgettext
from engine.seats import clockwise_after, without
from firmware_host.games.pictures import TROPHY
from firmware_host.games.words import short
from firmware_host.model.game import Position
from firmware_host.model.view import Line, Standing, View


def standings(position: Position[Any], seat: int, marks: Callable[[int], Line]) -> View:
    """A screen with nothing on it yet but how everybody stands."""
    others = without(seat, clockwise_after(seat, position.sight.seats))
    me, *rest = (Standing(each, position.names[each], marks(each)) for each in (seat, *others))
    return View(me, tuple(rest), red="off" if seat in position.sight.living else "on")


def game_over(frame: View, position: Position[Any]) -> View:
    winner = position.sight.winner
    mine = winner == frame.me.seat
    return replace(
        frame,
        fact="",
        others=(),
        picture=TROPHY,
        headline=(_("You win!") if mine else short(position.names[winner]),),
        # Translators: Under the winner's name, which is the headline.
        details=() if mine else ((_("wins the game"),),),
        buttons=(("OK", pgettext("button", "to the lobby")),),
        green="on" if mine else "off",
    )

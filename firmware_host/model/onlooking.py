"""Makes the onlookers' view of a game, from the game as far as it has been told and never from its state."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from engine.game import Round
from engine.phrases import _
from firmware_host.model.cues import Tune
from firmware_host.model.game import Moment
from firmware_host.model.match import Match
from firmware_host.model.onlooker_view import Middle, OnlookerView, Place, Wins

_LAST_MOVES = 8
_REVOLVER: Mapping[Tune | None, str] = {"cock": "cocked", "click": "click", "bang": "bang", "out": "out"}
_OUTCOMES = {"click": _("click"), "bang": _("BANG!"), "out": _("OUT!")}


def view_of_a_game(
    match: Match,
    moment: Moment[Any] | None,
    tune: Tune | None = None,
    standings: tuple[Wins, ...] = (),
    middle: Middle | None = None,
) -> OnlookerView:
    """`tune` and `middle` are those of a scene."""
    sight, moment = match.sight, moment or Moment(match.position, {})
    top, revolver = match.game.screens.table_top(moment), _REVOLVER.get(tune, "rest")
    middle, moves = middle or top.middle, tuple(islice(_latest_first(match), _LAST_MOVES))
    if revolver == "cocked":
        middle = Middle("\u2026", details=middle.details)
    elif revolver != "rest":
        middle = Middle(_OUTCOMES[revolver], details=moves[: 1 + match.over][-1:])
    elif sight.winner:
        bluff = match.best_bluff
        best = (
            (_("Best bluff: {name} {bluff}", name=match.names[bluff.seat], bluff=bluff.words),)
            if bluff
            else ()
        )
        middle = Middle(_("{name} wins!", name=match.names[sight.winner]), details=best, sums=middle.sums)
    places = (
        Place(
            seat,
            name,
            awaited=seat in moment.progress and moment.progress[seat].awaited and not match.over,
            out=seat not in sight.living,
            gauges=top.gauges.get(seat, ()),
            cards=top.cards.get(seat, ()),
        )
        for seat, name in match.names.items()
    )
    return OnlookerView(
        phase="over" if match.over else "playing",
        game=match.header.game,
        title=match.game.title,
        variant=match.game.describe(match.rules, match.cards),
        round=match.round.number - bool(match.pause and match.pause.before_round) if match.round else None,
        winner=sight.winner,
        revolver=revolver if top.revolver else None,
        middle=middle,
        seats=tuple(places),
        moves=moves,
        standings=standings,
    )


def _latest_first(match: Match) -> Iterator[str]:
    for event in reversed(match.story):
        yet_to_begin = isinstance(event, Round) and event == match.round and not match.round_under_way
        if (match.over or not yet_to_begin) and (words := match.tell(event)):
            yield words

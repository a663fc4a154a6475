"""Makes the onlookers' view of a game, from the game as far as it has been told and never from its state."""

from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from typing import Any

from engine.game import Event, Punished, Round
from engine.phrases import _
from firmware_host.model.cues import Tune
from firmware_host.model.game import Moment
from firmware_host.model.match import Match
from firmware_host.model.onlooker_view import Middle, OnlookerView, Place, Revolver, Wins

_LAST_MOVES = 8
_REVOLVER: Mapping[Tune | None, Revolver] = {"cock": "cocked", "click": "click", "bang": "bang", "out": "out"}
_OUTCOMES: Mapping[Revolver, str] = {"click": _("click"), "bang": _("BANG!"), "out": _("OUT!")}


def view_of_a_game(
    match: Match,
    moment: Moment[Any] | None,
    tune: Tune | None = None,
    standings: tuple[Wins, ...] = (),
    middle: Middle | None = None,
    tell: Callable[[Event], str | None] | None = None,
) -> OnlookerView:
    """`tune` and `middle` are those of a scene. `tell` stands in for the match's own."""
    sight, moment = match.sight, moment or Moment(match.position, {})
    top, revolver = match.game.screens.table_top(moment), _REVOLVER.get(tune, "rest")
    middle, moves = middle or top.middle, tuple(islice(_latest_first(match, tell or match.tell), _LAST_MOVES))
    punished = None
    if revolver == "cocked":
        middle, punished = Middle("\u2026", details=middle.details[-1:]), top.losers[0]
    elif revolver != "rest":
        middle = Middle({**_OUTCOMES, **top.outcomes}[revolver], details=moves[: 1 + match.over][-1:])
        punished = next(event.seat for event in reversed(match.story) if isinstance(event, Punished))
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
            lost=seat in top.losers,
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
        punished=punished,
        clockwise=top.clockwise,
        middle=middle,
        seats=tuple(places),
        moves=moves,
        standings=standings,
        family=match.family,
    )


def _latest_first(match: Match, tell: Callable[[Event], str | None]) -> Iterator[str]:
    for event in reversed(match.story):
        yet_to_begin = isinstance(event, Round) and event == match.round and not match.round_under_way
        if (match.over or not yet_to_begin) and (words := tell(event)):
            yield words

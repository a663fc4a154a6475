"""What an onlooker is shown. It is built from the game as far as it has been told, never from its state."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from msgspec import Struct

from engine.game import Round
from engine.record import read_event
from firmware_host.referee.cues import Tune
from firmware_host.referee.evening import Evening
from firmware_host.referee.game import Moment
from firmware_host.referee.honours import best_bluff
from firmware_host.referee.match import Match
from firmware_host.referee.spectacle import Gauge, Middle

_LAST_MOVES = 8
_REVOLVER: Mapping[Tune | None, str] = {"cock": "cocked", "click": "click", "bang": "bang", "out": "out"}


class Place(Struct, frozen=True):
    seat: int
    name: str
    awaited: bool = False
    out: bool = False
    gauges: tuple[Gauge, ...] = ()
    cards: tuple[str, ...] = ()  # on the table before it


class Wins(Struct, frozen=True):
    name: str
    wins: int


class Overview(Struct, frozen=True, kw_only=True):
    phase: str  # lobby, playing or over
    game: str
    title: str
    variant: str
    round: int | None = None
    winner: int | None = None
    revolver: str | None = None
    middle: Middle
    seats: tuple[Place, ...]
    moves: tuple[str, ...] = ()  # the latest first
    standings: tuple[Wins, ...] = ()


def overview(evening: Evening) -> Overview:
    standings = tuple(Wins(*place) for place in evening.standings.most_common())
    if play := evening.play:
        return of_a_game(play.told, play.moment_told, play.scenes.tune, standings)
    lobby, names = evening.lobby, evening.house.names
    game = lobby.offer.game
    return Overview(
        phase="lobby",
        game=game.engine.name,
        title=game.title,
        variant=game.describe(lobby.offer.rules),
        middle=Middle(game.title, details=("Press OK to join, and hold it to start",)),
        seats=tuple(Place(seat, names[seat]) for seat in sorted(lobby.joined)),
        standings=standings,
    )


def of_a_game(
    match: Match, moment: Moment[Any] | None, tune: Tune | None = None, standings: tuple[Wins, ...] = ()
) -> Overview:
    sight, moment = match.sight, moment or Moment(match.position, {})
    spectacle, revolver = match.game.spectacle(moment), _REVOLVER.get(tune, "rest")
    middle, moves = spectacle.middle, tuple(islice(_latest_first(match), _LAST_MOVES))
    if revolver == "cocked":
        middle = Middle("\u2026", details=middle.details)
    elif revolver != "rest":
        word = "click" if revolver == "click" else f"{revolver.upper()}!"
        middle = Middle(word, details=moves[: 1 + match.over][-1:])
    elif sight.winner:
        bluff = best_bluff(match.game.claims(match.moved))
        best = (f"Best bluff: {match.names[bluff.seat]} {bluff.words}",) if bluff else ()
        middle = Middle(f"{match.names[sight.winner]} wins!", details=best, sums=middle.sums)
    places = (
        Place(
            seat,
            name,
            awaited=seat in moment.progress and moment.progress[seat].awaited and not match.over,
            out=seat not in sight.living,
            gauges=spectacle.gauges.get(seat, ()),
            cards=spectacle.cards.get(seat, ()),
        )
        for seat, name in match.names.items()
    )
    return Overview(
        phase="over" if match.over else "playing",
        game=match.header.game,
        title=match.game.title,
        variant=match.game.describe(match.rules),
        round=match.round.number - bool(match.pause and match.pause.before_round) if match.round else None,
        winner=sight.winner,
        revolver=revolver if spectacle.revolver else None,
        middle=middle,
        seats=tuple(places),
        moves=moves,
        standings=standings,
    )


def _latest_first(match: Match) -> Iterator[str]:
    for entry in reversed(match.moved):
        for event in (read_event(match.game.engine, told) for told in reversed(entry.events)):
            yet_to_begin = isinstance(event, Round) and event == match.round and not match.round_under_way
            if (match.over or not yet_to_begin) and (words := match.tell(event)):
                yield words

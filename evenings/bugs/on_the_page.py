"""Versions of the onlookers' view that give a secret away. Each is handed the real one."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from firmware_host.model.onlooker_view import Gauge, OnlookerView
from firmware_host.referee import Referee

Onlookers = Callable[[Referee], OnlookerView]


def it_knows_who_dies(onlookers: Onlookers, referee: Referee) -> OnlookerView:
    view, match = onlookers(referee), referee.night.match
    if match is None or view.revolver != "cocked":
        return view
    return replace(view, seats=tuple(replace(p, out=p.seat not in match.sight.living) for p in view.seats))


def it_shows_the_dice(onlookers: Onlookers, referee: Referee) -> OnlookerView:
    view, cups = onlookers(referee), _secret(referee, "cups")
    dice = {cup.seat: tuple(f"die-{face}" for face in cup.dice) for cup in cups}
    return replace(view, seats=tuple(replace(p, cards=dice.get(p.seat, p.cards)) for p in view.seats))


def its_moves_name_the_cards(onlookers: Onlookers, referee: Referee) -> OnlookerView:
    view, plays = onlookers(referee), _secret(referee, "plays")
    return replace(view, moves=(*(" ".join(play.cards) for play in plays[-1:]), *view.moves))


def it_shows_the_bullets(onlookers: Onlookers, referee: Referee) -> OnlookerView:
    view, bullets = onlookers(referee), dict(_secret(referee, "bullets"))
    places = (replace(p, gauges=(*p.gauges, Gauge("bullet", bullets.get(p.seat, 0), 6))) for p in view.seats)
    return replace(view, seats=tuple(places))


def it_shows_the_hands(onlookers: Onlookers, referee: Referee) -> OnlookerView:
    view, hands = onlookers(referee), referee.night.match.hands if referee.night.match else {}
    return replace(view, seats=tuple(replace(p, cards=hands.get(p.seat, p.cards)) for p in view.seats))


def _secret(referee: Referee, name: str) -> Any:
    """Of the game's state, if this game has it."""
    return getattr(referee.night.match and referee.night.match.state, name, ())

"""What the barkeeper says aloud. Each line has one or more wordings, which take turns."""

from collections.abc import Iterator, Sequence

from engine.game import Event, Round
from engine.liars_dice import FATAL_DRINK, BidMade, Poisoned, Sight, SpotOnJudged, Verdict
from engine.phrases import _, npgettext
from firmware_host.games.words import bid_aloud, count_aloud, death_aloud
from firmware_host.model.cues import Prompt
from firmware_host.model.game import Position


def lines(event: Event, position: Position[Sight]) -> Iterator[Sequence[str]]:
    names = position.names
    match event:
        case Round(opener=seat):
            yield (
                _("The dice are rolled. {name} begins.", name=names[seat]),
                _("New dice. {name} goes first.", name=names[seat]),
            )
        case BidMade(seat, count, face):
            yield bid_aloud(names[seat], _dice(count, face))
        case Verdict():
            yield _found(event)
        case SpotOnJudged(seat, exact):
            yield (_("{name} says that the bid is spot on!", name=names[seat]),)
            yield _found(event)
            yield (_("Exactly right! Everybody else drinks.") if exact else _("That is a miss."),)
        case Prompt(seat, "drink") if position.sight.drinks[seat] + 1 < FATAL_DRINK:
            yield (
                _("{name} must drink the first bottle.", name=names[seat]),
                _("Drink up, {name}. It is only your first.", name=names[seat]),
            )
        case Prompt(seat, "drink"):
            yield (_("Your last bottle, {name}.", name=names[seat]),)
        case Poisoned(seat, dead=False):
            yield _("{name} stays in.", name=names[seat]), _("One bottle left, {name}.", name=names[seat])
        case Poisoned(seat):
            yield death_aloud(names[seat], position.family)


def _dice(count: int, face: int) -> str:
    # Translators: Said aloud, where "4 ones" is easily misheard. {face} is a figure from 1 to 6.
    return npgettext("aloud", "{n} die showing {face}", "{n} dice showing {face}", count, face=face)


def _found(showdown: Verdict | SpotOnJudged) -> Sequence[str]:
    bid = showdown.bid
    return count_aloud(_dice(bid.count, bid.face), _dice(showdown.count, bid.face))

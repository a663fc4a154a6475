"""What each seat sees."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from engine.game import Events
from engine.liars_dice import FATAL_DRINK, Cup, Poisoned, Sight, SpotOnJudged, Verdict
from firmware_host.games import revolver_scene
from firmware_host.games.liars_dice.pictures import BOTTLE, bottles, die, small_dice
from firmware_host.games.liars_dice.steps import SPOT_ON
from firmware_host.games.liars_dice.story import bid_in_words, judgement
from firmware_host.games.screens import game_over, standings
from firmware_host.games.words import short, waiting_for
from firmware_host.model.form import Draft
from firmware_host.model.game import Beat, Moment, Position, at_once
from firmware_host.model.view import Line, Marked, Picture, SmallPrint, View

_PEEK = ("hold OK", "your dice")
_NEXT = {"call": "spot on", "count": "+1", "face": "+1"}


def view(moment: Moment[Sight], seat: int) -> View:
    position, sight = moment.position, moment.position.sight
    if sight.winner:
        return game_over(_frame(position, seat), position)
    if sight.to_drink[:1] == (seat,):
        last = sight.drinks[seat] + 1 == FATAL_DRINK
        drink = ("OK", "drink your last" if last else "drink the poison")
        return replace(showdown(position, seat), buttons=(drink,), green="on")
    if sight.to_drink:
        return _judged(position, seat)
    if draft := moment.progress[seat].draft:
        return _compose(position, seat, draft)
    screen = replace(_standing_bid(position, seat), prompt=waiting_for([position.names[sight.turn]]))
    if seat == sight.turn:
        return replace(screen, prompt="", buttons=(("LIAR", "no raise is left"), _PEEK), green="on")
    return replace(screen, buttons=(_PEEK,)) if seat in sight.living else screen


def peek(position: Position[Sight], seat: int) -> View | None:
    sight = position.sight
    if sight.phase != "bid" or not sight.own_dice:
        return None
    return replace(
        _frame(position, seat),
        headline=tuple(map(die, sorted(sight.own_dice))),
        details=((f"The bid: {bid_in_words(sight.bid)}" if sight.bid else "No bid yet",),),
        prompt="Let go to hide them",
        green="on" if seat == sight.turn else "off",
    )


def scene(before: Position[Sight], after: Position[Sight], events: Events) -> Sequence[Beat]:
    match events:
        case (*_, Verdict(lie=lie)):
            return revolver_scene.verdict(events, lie, partial(_judged, after))
        case (SpotOnJudged(exact=exact),):
            return revolver_scene.verdict(events, not exact, partial(_judged, after))
        case (Poisoned() as poisoned, *_):
            drinking, outcome = partial(_drinking, before), partial(_outcome, after, poisoned)
            return revolver_scene.pull(after, events, poisoned.dead, drinking, outcome)
    return at_once(before, after, events)


def showdown(position: Position[Sight], seat: int) -> View:
    """Every cup, two to a line. The dice that count are lit."""
    sight = position.sight
    assert sight.showdown
    bid, cups = sight.showdown.bid, sight.showdown.cups
    initials = {cup.seat: position.names[cup.seat][0] for cup in cups}
    distinct = len(set(initials.values())) == len(cups) and all(map(str.isascii, initials.values()))

    def lifted(cup: Cup) -> Line:
        dice = [(face, sight.rules.counts(face, bid.face)) for face in sorted(cup.dice)]
        return " " + (initials[cup.seat] if distinct else str(cup.seat)), small_dice(dice)

    lines = [sum(map(lifted, cups[at : at + 2]), ()) for at in range(0, len(cups), 2)]
    word, found = judgement(sight.showdown)
    screen = _losing(position, seat)
    if len(lines) == 3 or isinstance(sight.showdown, SpotOnJudged):
        count = sight.showdown.count
        return replace(screen, details=((Marked(word), f" {count}, bid {bid.count}"), *lines))
    return replace(screen, headline=(word, SmallPrint(tuple(found.split(", ")))), details=tuple(lines))


def _frame(position: Position[Sight], seat: int) -> View:
    def marks(each: int) -> Line:
        if each not in position.sight.living:
            return (revolver_scene.grave(position, each),)
        full = FATAL_DRINK - position.sight.drinks[each]
        return (str(full) if len(position.sight.seats) > 4 else bottles(full, FATAL_DRINK),)

    return standings(position, seat, marks)


def _losing(position: Position[Sight], seat: int) -> View:
    screen = _frame(position, seat)
    return replace(screen, red="blinking") if seat in position.sight.to_drink else screen


def _bid_line(sight: Sight, count: int, face: int, focus: str = "") -> Line:
    pieces: dict[str, str | Picture | SmallPrint] = {
        "count": str(count),
        "by": SmallPrint(("\u00d7",)),
        "face": die(face),
    }
    if sight.rules.wild_ones:
        pieces["wild"] = SmallPrint(("ones", "wild"))
    return tuple(Marked(piece) if field == focus else piece for field, piece in pieces.items())


def _standing_bid(position: Position[Sight], seat: int) -> View:
    screen, bid = _frame(position, seat), position.sight.bid
    if bid is None:
        return replace(screen, headline=("New roll",))
    whose = "You" if bid.seat == seat else short(position.names[bid.seat])
    return replace(
        screen,
        headline=_bid_line(position.sight, bid.count, bid.face),
        details=((f"{whose}: {bid_in_words(bid)}",),),
    )


def _compose(position: Position[Sight], seat: int, draft: Draft) -> View:
    sight, values = position.sight, draft.values
    screen = replace(_frame(position, seat), green="on")
    call = (("hold OK", "dice"), ("LIAR", "call")) if sight.bid else (_PEEK,)
    standing = bid_in_words(sight.bid) if sight.bid else ""
    if values["call"] == SPOT_ON:
        other = (("NEXT", "raise"),) if draft.stops else ()
        buttons = (*other, ("OK", "claim" if draft.cursor else "pick"), *call)
        return replace(
            screen, headline=(Marked("Spot on"),), details=((f"Exactly {standing}",),), buttons=buttons
        )
    onward = "raise" if draft.focus == "call" else "face"
    if draft.at_end:
        onward = "bid" if draft.cursor else "pick"
    step = (("NEXT", _NEXT[draft.focus]),) if draft.stops else ()
    back = (("hold NEXT", "back"),) if position.quick and draft.focus in draft.chosen else ()
    return replace(
        screen,
        headline=_bid_line(sight, values["count"], values["face"], draft.focus),
        details=() if back else ((f"Over {standing}" if standing else "You open",),),
        buttons=(*step, ("OK", onward), *call, *back),
    )


def _judged(position: Position[Sight], seat: int) -> View:
    loser = position.sight.to_drink[0]
    return replace(
        showdown(position, seat),
        prompt=f"{'You' if seat == loser else short(position.names[loser])} must drink",
    )


def _drinking(before: Position[Sight], seat: int) -> View:
    loser = before.sight.to_drink[0]
    prompt = "You drink..." if seat == loser else f"{short(before.names[loser])} drinks..."
    return replace(_losing(before, seat), headline=(BOTTLE,), prompt=prompt)


def _outcome(position: Position[Sight], poisoned: Poisoned, seat: int) -> View:
    if poisoned.dead:
        return revolver_scene.death(_frame(position, seat), position, poisoned.seat)
    prompt = f"{revolver_scene.survives(position, seat, poisoned.seat)}, for now"
    return replace(_frame(position, seat), picture=BOTTLE, headline=("click",), prompt=prompt)

"""What the table asks of each seat."""

import random
from collections.abc import Sequence

from engine.game import Challenge, Move
from engine.liars_dice import DICE, FACES, Bid, Drink, Roll, Sight, SpotOn, Start
from engine.phrases import _
from engine.shapes import Malformed, read_as
from firmware_host.games.words import MUST_CALL, YOU_ARE_OUT, only_may_call, wait_for
from firmware_host.model.asks import Actions, Ask, Choose, Confirm, Refusal, Wait
from firmware_host.model.form import Form, Values, starting_near
from firmware_host.model.game import Calls, Position

RAISE, SPOT_ON = "bid", "spot-on"  # as the moves are named
_OPENING_SHARE = 0.85  # of the dice that show any one face, on average


def chance(sight: Sight, rng: random.Random) -> Move | None:
    if sight.phase == "start":
        return Start(rng.choice(sight.seats))
    if sight.phase == "roll":
        return Roll(tuple(tuple(rng.choice(FACES) for _ in range(DICE)) for _ in sight.living))
    return None


def ask(position: Position[Sight], seat: int) -> Ask:
    sight = position.sight
    awaited = sight.to_drink[0] if sight.to_drink else sight.turn
    if seat not in sight.living:
        return Wait(reason=YOU_ARE_OUT)
    if seat != awaited:
        return Wait(reason=wait_for(position.names[awaited]))
    if sight.to_drink:
        return Confirm(step="drink", then=(Drink(seat),))
    calls = [RAISE] * bool(sight.counts()) + [SPOT_ON] * bool(sight.bid and sight.rules.spot_on)
    if not calls:
        return Wait(step="bid", reason=MUST_CALL)
    counts: Sequence[int] = sight.counts()
    if not sight.bid:
        average = DICE * len(sight.living) * (1 + sight.rules.wild_ones) / len(FACES)
        counts = starting_near(_OPENING_SHARE * average, counts)
    form: Form = {
        "call": lambda _: calls,
        "count": lambda values: counts if values["call"] == RAISE else (),
        "face": lambda values: sight.faces(values.get("count", 0)),
    }

    def commit(values: Values) -> Actions:
        return (Bid(seat, values["count"], values["face"]) if values["call"] == RAISE else SpotOn(seat),)

    # A peek that is let go too soon is a press, so the first press never commits.
    return Choose(step="bid", form=form, then=commit, on_show=lambda draft: draft.cursor is not None)


def challenge(position: Position[Sight], calls: Calls) -> Actions:
    sight, seat = position.sight, calls.seats[-1]
    if sight.phase != "bid" or sight.bid is None:
        raise Refusal(_("No bid to call"))
    if seat != sight.turn:
        raise Refusal(only_may_call(position.names[sight.turn]))
    return (Challenge(seat),)


def typed_bid(position: Position[Sight], seat: int, words: Sequence[str]) -> Actions:
    if list(words) == [SPOT_ON]:
        return (SpotOn(seat),)
    if len(words) != 2 or not all(word.isascii() and word.isdigit() for word in words):
        raise Refusal(f"write it as: bid SEAT COUNT FACE, or bid SEAT {SPOT_ON}")
    try:
        return (read_as(Bid, {"seat": seat, "count": int(words[0]), "face": int(words[1])}),)
    except Malformed as error:
        raise Refusal(str(error)) from None

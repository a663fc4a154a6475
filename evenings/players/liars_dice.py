"""Liar's Dice. The players often know all the dice, so that their bids and calls come close."""

from evenings.checker.courses.liars_dice import LiarsDice
from evenings.clock import Script
from evenings.players.player import ClumsyPlayer
from firmware_host.simulation.choices import Reply


def act(me: ClumsyPlayer) -> Script:
    sight, rng = me.sight, me.rng
    if me.step == "drink":
        yield from me.answer(Reply())
    elif rng.random() < 0.03:
        yield from me.hold("ok")  # a peek
    elif me.step == "bid" and me.progress.draft and rng.random() < 0.55:
        yield from _cut_it_close(me)
    elif me.step == "bid":
        doubt = 0.4 * sight.bid.count / len(sight.living) if sight.bid and not me.has_keyed else 0
        calls = not me.progress.draft or rng.random() < doubt
        yield from me.press("liar" if calls else rng.choice(("next", "ok", "ok")))


def _cut_it_close(me: ClumsyPlayer) -> Script:
    course, bid, rng = me.checker.moves.course, me.sight.bid, me.rng
    assert isinstance(course, LiarsDice)
    if bid and abs(course.showing(bid.face) - bid.count) <= 1 and rng.random() < 0.7:
        spot_on = me.sight.rules.spot_on and rng.random() < 0.9
        return me.aim_at({"call": "spot-on"}) if spot_on else me.press("liar")
    if rng.random() < 0.07:
        return me.aim_at({"count": 30, "face": 6})  # which cannot be raised
    face, off = rng.randint(1, 6), rng.randint(-1, 1)
    if me.sight.rules.spot_on and len(course.living) > 2:  # only an exact bid makes several drink
        off = 0
    return me.aim_at({"count": course.showing(face) + off, "face": face})

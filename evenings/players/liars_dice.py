"""Liar's Dice."""

from evenings.clock import Script
from evenings.players.player import Player


def act(me: Player) -> Script:
    sight, rng = me.sight, me.rng
    if me.step == "drink":
        yield from me.press("ok")
    elif rng.random() < 0.03:
        yield from me.hold_ok()  # a peek
    elif me.step == "bid":
        doubt = 0.4 * sight.bid.count / len(sight.living) if sight.bid and not me.answer.keyed else 0
        calls = not me.answer.draft or rng.random() < doubt
        yield from me.press("liar" if calls else rng.choice(("next", "ok", "ok")))

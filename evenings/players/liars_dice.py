"""Liar's Dice."""

from evenings.clock import Script
from evenings.players.player import ClumsyPlayer
from firmware_host.model.asks import Reply


def act(me: ClumsyPlayer) -> Script:
    sight, rng = me.sight, me.rng
    if me.step == "drink":
        yield from me.answer(Reply())
    elif rng.random() < 0.03:
        yield from me.hold("ok")  # a peek
    elif me.step == "bid":
        doubt = 0.4 * sight.bid.count / len(sight.living) if sight.bid and not me.has_keyed else 0
        calls = not me.progress.draft or rng.random() < doubt
        yield from me.press("liar" if calls else rng.choice(("next", "ok", "ok")))

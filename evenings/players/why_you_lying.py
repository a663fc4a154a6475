"""Why You Lying! Bids are keyed in at random, and doubted once they pass what hands usually hold."""

from evenings.clock import Script
from evenings.players.player import ClumsyPlayer
from firmware_host.model.asks import Reply


def act(me: ClumsyPlayer) -> Script:
    position, colour = me.table.referee.table().position, me.felt.colours[me.seat][0].deck
    if me.disputes:
        if me.seat == min(set(me.checker.ledger.living) - me.checker.ledger.house):
            yield from me.ask_for("take-back")
    elif position and (
        position.decks.get(me.seat, colour) != colour or position.owner_of(colour) in position.left
    ):
        yield from me.ask_for("recolour", colour)
    elif me.step == "draw":
        yield from (
            me.clear() if me.progress.trouble else me.try_tapping([me.rng.choice(me.felt.colours[me.seat])])
        )
    elif me.step == "reveal":
        yield from me.hand_in(me.felt.hands[me.seat], face_up=True)
    elif me.step in ("pay", "lift"):
        yield from me.answer(Reply())
    elif me.step in ("which", "take"):
        yield from me.press(me.rng.choice(("next", "ok")))
    elif me.sight.phase == "bid":
        yield from _bid_or_doubt(me)


def _bid_or_doubt(me: ClumsyPlayer) -> Script:
    state, rng = me.sight, me.rng
    doubt = 0.3 if state.spoken else (state.bid.count / len(state.living) - 1.1 if state.bid else 0)
    if me.step != "bid":
        if rng.random() < doubt / (1 if state.spoken else 8):
            yield from me.press("liar")
    elif not me.progress.draft or (rng.random() < doubt and not (state.spoken or me.has_keyed)):
        yield from me.press("liar")
    else:
        for _ in range(rng.choice((1, 1, 1, 2, 3, 12))):
            yield from me.press(rng.choice(("next", "next", "ok")))
        # Such presses can stray into a menu, and nobody means to play without saving.
        if not (me.me.page and me.me.page.id == "sure"):
            yield from me.hold("ok")

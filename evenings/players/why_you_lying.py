"""Why You Lying! Bids are keyed in at random, and doubted once they pass what hands usually hold."""

from engine.why_you_lying.animals import ANIMALS
from evenings.clock import Script
from evenings.players.player import ClumsyPlayer
from firmware_host.model.form import Values
from firmware_host.simulation.choices import Reply

_HIGHEST = {"count": 30, "animal": "cricket", "total": 240, "tens": 24, "units": 0}


def act(me: ClumsyPlayer) -> Script:
    position, colour = me.table.referee.table().position, me.real.colours[me.seat][0].deck
    if me.disputes:
        if ("NEXT", "wrong card") in me.me.view.buttons:
            yield from me.press("next")
        elif me.seat == min(set(me.checker.ledger.living) - me.checker.ledger.house):
            yield from me.ask_for("take-back")
    elif me.cards == "plain" and me.step in ("draw", "reveal"):
        drawn = me.step == "draw" and [me.rng.choice(me.real.colours[me.seat])]
        yield from me.name(drawn or me.real.hands[me.seat])
    elif position and (
        position.decks.get(me.seat, colour) != colour or position.owner_of(colour) in position.left
    ):
        yield from me.ask_for("recolour", colour)
    elif me.step == "draw":
        yield from (
            me.clear() if me.progress.trouble else me.try_tapping([me.rng.choice(me.real.colours[me.seat])])
        )
    elif me.step == "reveal":
        yield from me.hand_in(me.real.hands[me.seat], face_up=True)
    elif me.step in ("pay", "lift"):
        yield from me.answer(Reply())
    elif me.step in ("which", "take"):
        yield from me.press(me.rng.choice(("next", "ok")))
    elif me.sight.phase == "bid":
        has_a_pet = me.plan.pet_animal and len(me.sight.living) > 2 and not me.checker.ledger.house
        yield from _run_out_of_the_pet_animal(me) if has_a_pet else _bid_or_doubt(me)


def _run_out_of_the_pet_animal(me: ClumsyPlayer) -> Script:
    """Whoever has the fewest score cards calls, so that the game lasts until the winner must pick."""
    state = me.sight
    stubborn, *others = state.living
    calls = me.seat == min(others, key=lambda seat: len(state.scores[seat]))
    if me.step == "bid" and me.progress.draft and (state.spoken or me.seat == stubborn):
        yield from me.aim_at(
            {"bidder": stubborn, "count": 4 * len(state.living), "animal": me.plan.pet_animal}
        )
    elif state.spoken or (state.bid and state.bid.seat == stubborn):
        yield from me.press("liar") if calls else ()
    else:
        yield from _bid_or_doubt(me)


def _bid_or_doubt(me: ClumsyPlayer) -> Script:
    state, rng = me.sight, me.rng
    doubt = 0.3 if state.spoken else (state.bid.count / len(state.living) - 1.1 if state.bid else 0)
    if me.step != "bid":
        if rng.random() < doubt / (1 if state.spoken else 8):
            yield from me.press("liar")
    elif not me.progress.draft or (rng.random() < doubt and not (state.spoken or me.has_keyed)):
        yield from me.press("liar")
    elif rng.random() < 0.4:
        yield from me.aim_at(_HIGHEST if rng.random() < 0.08 else _likely(me))
    else:
        for _ in range(rng.choice((1, 1, 1, 2, 3, 12))):
            yield from me.press(rng.choice(("next", "next", "ok")))
        # Such presses can stray into a menu, and nobody means to play without saving.
        if not (me.me.page and me.me.page.id == "sure"):
            yield from me.hold("ok")


def _likely(me: ClumsyPlayer) -> Values:
    """A bid that the hands may just about hold."""
    rng, players, standing = me.rng, len(me.sight.living), me.sight.bid
    kind = standing.kind if standing else rng.choice(("wings", "legs"))
    total = round(players * (5 if kind == "wings" else 18) * rng.uniform(0.6, 1.3))
    if standing and standing.total and me.sight.rules.total_may_fall and rng.random() < 0.6:
        total = standing.total - 2
    limbs = {"kind": kind, "total": total, "tens": total // 10, "units": total % 10}
    count = (standing.count if standing else players + 1) + rng.randrange(2)
    animal = standing.animal if standing and rng.random() < 0.5 else rng.choice(ANIMALS)
    return {"count": count, "animal": animal, "why": rng.random() < 0.3, **limbs}

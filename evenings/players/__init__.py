"""The people at the table. Each sees what is asked of them now, and does one thing about it."""

from collections.abc import Callable, Mapping

from evenings.clock import Script
from evenings.players import liars_deck, liars_dice, why_you_lying
from evenings.players.player import Player

_GAMES: Mapping[str, Callable[[Player], Script]] = {
    "liars-deck": liars_deck.act,
    "why-you-lying": why_you_lying.act,
    "liars-dice": liars_dice.act,
}


def sit_down(me: Player) -> Script:
    while True:
        yield me.rng.uniform(0.3, 1.2)
        if not me.table.is_on:
            continue
        if me.slips(0.2):
            yield from me.press(me.rng.choice(("next", "ok", "liar")))
        elif me.table.referee.takes(None):
            yield from _act(me)


def _act(me: Player) -> Script:
    referee = me.table.referee
    if page := referee.menus.page(me.seat):
        if referee.menus.is_asked_to_agree(me.seat):
            yield from me.press("ok")
        elif page.title != "Waiting":
            yield from me.chord()
    elif me.seat in referee.display.bulletin.seats:
        yield from me.press("ok")
    elif me.disputes or referee.evening.in_play:
        if me.seat in me.checker.ledger.living:
            yield from _mishap(me) if me.slips(0.02) and not me.disputes else _GAMES[me.game](me)
    elif referee.play:
        yield from me.press("ok")
    elif me.plan.company:
        yield from _in_the_lobby(me)


def _mishap(me: Player) -> Script:
    remedies = [("Take back",)] * 5 + [("Misdeal",), ("Last verdict",), ("A player leaves", "")]
    yield from me.ask_for(*me.rng.choice(remedies))


def _in_the_lobby(me: Player) -> Script:
    lobby, plan = me.table.referee.evening.lobby, me.plan
    if (me.seat in lobby.joined) != (me.seat in plan.company):
        yield from me.press("ok")
    elif me.seat == plan.company[0] and lobby.joined == set(plan.company):
        offers = [offer for offer in lobby.offers if offer.game.engine.name == plan.game]
        wanted = offers[plan.variant % len(offers)]
        yield from me.hold_ok() if lobby.offer == wanted else me.press("next")

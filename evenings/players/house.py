"""What the people do for the house players."""

from evenings.clock import Script
from evenings.players.player import ClumsyPlayer


def seat_it(me: ClumsyPlayer) -> Script:
    table, wanted = me.table.referee.table(), me.plan.house or {}
    assert table.lobby
    if me.seat in (table.lobby.joined if me.seat in wanted else table.house):
        yield from me.press("ok")
    elif me.seat == me.plan.company[0] and (lacking := sorted(wanted.keys() - table.house.keys())):
        yield from me.ask_for("house", f"seat-{lacking[0]}", wanted[lacking[0]])


def needs_a_hand(me: ClumsyPlayer) -> bool:
    """The first person in the game helps, alive or not."""
    ledger, steps = me.checker.ledger, me.table.referee.table().steps.values()
    helper = min(ledger.seats, key=lambda seat: seat in ledger.house, default=0)
    return me.seat == helper and ("hand" in steps or ("deal" in steps and ledger.house >= set(ledger.living)))


def lend_a_hand(me: ClumsyPlayer) -> Script:
    ledger, table = me.checker.ledger, me.table.referee.table()
    seat = next((seat for seat, step in table.steps.items() if step == "hand"), None)
    if seat is None:
        yield from me.press("ok")
    elif ledger.house >= set(ledger.living) and me.rng.random() < 0.5:
        yield from me.hold("ok")
    elif (game := me.table.referee.seat(seat).in_game) and game.progress.trouble:
        yield from me.clear(seat)
    elif game:
        # In place of a card that will not read, any other of the deck is swapped in.
        deck = [card for card in me.real.cards_of(ledger.header) if card.face in me.sight.deck]
        played = {card for _, cards in me.real.pile for card in cards}
        cards = [
            card
            for card in (*me.real.hands[seat], *deck)
            if me.reads(card) and card.uid not in {*game.counted, *me.real.set_aside} and card not in played
        ]
        yield from me.try_tapping(cards[:1], seat) if cards else me.ask_for("misdeal")

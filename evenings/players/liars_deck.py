"""Liar's Deck."""

from evenings.checker.rules import of_a_play
from evenings.checker.true_cards import Card
from evenings.clock import Script
from evenings.players import showing
from evenings.players.player import ClumsyPlayer
from firmware_host.model.asks import Witness
from firmware_host.simulation.choices import Reply

_GIVES_UP_AFTER = 12  # tries


def act(me: ClumsyPlayer) -> Script:
    spoken = me.checker.ledger.plays_are_spoken
    if me.step == "show" and me.cards == "plain":
        yield from me.name(me.real.pile[-1][1])
    elif me.step == "show":
        yield from showing.show(me) if spoken else _show(me)
    elif isinstance(me.progress.ask, Witness):
        yield from showing.witness(me, me.progress.ask)
    elif me.disputes:
        if me.step == "pull":
            yield from me.press("next")
        elif me.seat == me.real.pile[-1][0] and (me.checker.ledger.house or me.rng.random() < 0.1):
            yield from me.ask_for("show-again")
    elif me.step in ("deal", "pull"):
        yield from me.answer(Reply())
    elif me.step == "play":
        yield from _take_a_turn(me)
    elif spoken and me.sight.phase == "play" and me.rng.random() < 0.3:
        yield from me.press("liar")


def _take_a_turn(me: ClumsyPlayer) -> Script:
    real, sight, rng = me.real, me.sight, me.rng
    hand = real.hands[me.seat]
    if not real.chosen and sight.claim and (sight.must_challenge or not hand or rng.random() < 0.45):
        yield from me.press("liar")
    elif not hand:  # it has played more cards than the table counted
        yield from me.ask_for("misdeal")
    else:
        if not real.chosen:
            true = [card for card in hand if card.face in (sight.table_card, "joker")]
            among = true if true and rng.random() < 0.5 else hand
            cards = rng.sample(among, min(rng.choice((1, 1, 2, 2, 3)), len(among), sight.hands[me.seat]))
            real.chosen = [card for card in cards if card.face == "devil"] or cards
        if me.cards == "dealt":
            yield from me.play(real.chosen)
            return
        # Cards that an earlier stray has made impossible are refused at OK, and go down unread.
        if me.tries == _GIVES_UP_AFTER:
            yield from me.clear()
        if me.step == "play":
            yield from me.hand_in(real.chosen, face_up=False, by_button=me.tries >= _GIVES_UP_AFTER)


def _show(me: ClumsyPlayer) -> Script:
    """If earlier strays have made the true cards impossible, one that gives the same verdict is named."""
    cards, sight = me.real.pile[-1][1], me.sight
    if cards and me.tries < _GIVES_UP_AFTER:
        return me.hand_in(cards, face_up=True)
    if me.tries >= 4 * _GIVES_UP_AFTER and not sight.verdict:
        return me.ask_for("misdeal")
    if me.tries >= 4 * _GIVES_UP_AFTER:  # it is too late for a misdeal
        me.checker.verdicts.give_up()
        me.real.pile[-1] = me.seat, [Card("", "", face) for face in sight.verdict.cards]
        return me.hand_in(me.real.pile[-1][1], face_up=True, by_button=True)
    verdict = of_a_play([card.face for card in cards], sight.table_card)
    alike = [face for face in sight.deck if of_a_play([face], sight.table_card) == verdict]
    stand_in = Card("", "", alike[me.tries // _GIVES_UP_AFTER % len(alike)])
    return me.hand_in([stand_in], face_up=True, by_button=True)

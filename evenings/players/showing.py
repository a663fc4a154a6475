"""A spoken play is turned over. The players see the real cards, and compare them with their screens."""

from collections import Counter

from evenings.clock import Script
from evenings.players.player import ClumsyPlayer
from firmware_host.model.asks import Witness

# All in seconds.
_TO_NOTICE = (0.5, 1.5)  # a card that has come onto the screen
_LEFT_ON_THE_PAD = (0.3, 0.8)  # once a card that is turned over has been counted
_OVERLOOKED_FOR = 5.0  # by when somebody asks what is holding things up
_A_GLANCE = 0.2


def watch_for_strays(me: ClumsyPlayer) -> Script:
    """The accused does so whatever else they are doing, and during the drum roll too."""
    while True:
        yield _A_GLANCE
        if _is_showing(me) and _has_a_stray(me, me.seat):
            yield _until_it_is_noticed(me, me.seat)
            if not me.looks_closely():
                me.overlooks_a_stray = True
                yield _OVERLOOKED_FOR
                me.overlooks_a_stray = False
            elif _is_showing(me) and _has_a_stray(me, me.seat) and not me.me.page:
                yield from me.clear()


def show(me: ClumsyPlayer) -> Script:
    progress, cards = me.progress, me.real.pile[-1][1]
    if progress.trouble:
        yield from me.clear()
    elif missing := [card for card in cards if card.face in _faces(me) - Counter(progress.faces)]:
        yield from me.turn_over(missing, _LEFT_ON_THE_PAD)
    elif progress.may_vouch:
        yield _until_it_is_noticed(me, me.seat)
        if _is_showing(me) and me.progress.faces == progress.faces:
            yield from me.press("ok") if me.overlooks_a_stray or not _has_a_stray(me, me.seat) else ()


def witness(me: ClumsyPlayer, ask: Witness) -> Script:
    """It sees how many cards were turned over, and what the table has made of them."""
    shown = me.checker.reads.prompts[ask.of]
    if me.progress.may_vouch and (shown[1] == len(me.real.pile[-1][1]) or me.slips(0.5)):
        yield _until_it_is_noticed(me, ask.of)
        if me.table.is_on and me.checker.reads.prompts[ask.of] == shown:
            yield from () if _has_a_stray(me, ask.of) and me.looks_closely() else me.press("ok")
    elif not shown[1] and ask.instead and me.rng.random() < 0.1:
        yield from me.press("next") if me.rng.random() < 0.7 else me.hold("ok")


def _is_showing(me: ClumsyPlayer) -> bool:
    is_asked = me.checker.ledger.plays_are_spoken and me.checker.reads.prompts[me.seat][0] == "show"
    return is_asked and me.cards == "tagged" and me.table.is_on and me.step == "show"


def _faces(me: ClumsyPlayer) -> Counter[str]:
    return Counter(card.face for card in me.real.pile[-1][1])


def _has_a_stray(me: ClumsyPlayer, accused: int) -> bool:
    theirs = me.table.referee.seat(accused).in_game
    return bool(theirs and me.real.pile and Counter(theirs.progress.faces) - _faces(me))


def _until_it_is_noticed(me: ClumsyPlayer, accused: int) -> float:
    return max(0, me.checker.reads.counted_at[accused] + me.rng.uniform(*_TO_NOTICE) - me.table.now)

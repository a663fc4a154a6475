"""Whoever has just lost a verdict can have its cards shown again, with one press."""

from engine.game import Challenge
from firmware_host.model.asks import Refusal
from firmware_host.model.entries import Moved, Paused
from firmware_host.model.inputs import Mishap, ShowAgain, TakeBack
from firmware_host.model.match import Match
from firmware_host.referee.play.mishaps import plan_for


def wrong_card(match: Match, seat: int) -> Mishap | None:
    """What it would do, if this seat may say it now. Cards that the table has dealt are never wrong."""
    steps = match.game.steps
    if match.cards == "dealt" or seat in match.house or seat not in steps.just_lost(match.position):
        return None
    mishap = ShowAgain() if steps.show_again else TakeBack()
    try:
        plan_for(match, mishap)
    except Refusal:
        return None
    return mishap


def was_shown_again(match: Match) -> bool:
    """Since the challenge. Nothing else makes the table pause between that and the next round."""
    calls = [at for at, made in enumerate(match.made) if isinstance(made.move, Challenge)]
    moves = [at for at, entry in enumerate(match.trail) if isinstance(entry, Moved)]
    since = match.trail[moves[calls[-1]] :] if calls else match.trail
    return any(isinstance(entry, Paused) and entry.pause for entry in since)

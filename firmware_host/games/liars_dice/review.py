"""The mistakes in a finished game. The table rolled the dice, so it can judge every move."""

from collections.abc import Iterator, Sequence

from engine.game import Challenge
from engine.liars_dice import Bid, SpotOn
from engine.phrases import _
from firmware_host.games.liars_dice.shark import worths
from firmware_host.games.liars_dice.words import counted
from firmware_host.model.review import Decision, Mistake, judged, would_bid


def review(moves: Sequence[Decision]) -> Iterator[Mistake]:
    for at, (move, sight, told, _hand) in enumerate(moves):
        if isinstance(move, Bid | Challenge | SpotOn):
            worth = worths(sight, told, *[move] if isinstance(move, Bid) else [])
            yield Mistake(at, move.seat, *judged(move, worth, _advice))


def _advice(best: Bid | SpotOn) -> str:
    if isinstance(best, SpotOn):
        return _("The shark would have said spot on.")
    return would_bid(counted(best.count, best.face))

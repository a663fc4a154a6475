"""The mistakes in a finished game. The table rolled the dice, so it can judge every move."""

from collections.abc import Iterator, Sequence

from engine.game import Challenge
from engine.liars_dice import Bid, SpotOn
from engine.phrases import _
from firmware_host.games.liars_dice.shark import worths
from firmware_host.games.liars_dice.words import counted
from firmware_host.games.review_words import WOULD_CALL, would_bid
from firmware_host.model.review import Made, Mistake


def review(moves: Sequence[Made]) -> Iterator[Mistake]:
    for at, (move, sight, told, _dealt) in enumerate(moves):
        if isinstance(move, Bid | Challenge | SpotOn):
            worth = worths(sight, told, *[move] if isinstance(move, Bid) else [])
            best = max(worth, key=worth.__getitem__)
            if isinstance(best, Bid):
                advice = would_bid(counted(best.count, best.face))
            else:
                advice = _("The shark would have said spot on.") if isinstance(best, SpotOn) else WOULD_CALL
            yield Mistake(at, move.seat, worth[best] - worth[move], advice)

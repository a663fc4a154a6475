"""The mistakes in a finished game, in the rounds whose bids were keyed in and whose hands were revealed."""

from collections.abc import Iterator, Sequence

from engine.game import Challenge
from engine.phrases import _
from engine.why_you_lying.bids import Bid
from engine.why_you_lying.game import Reveal
from firmware_host.games.review_words import WOULD_CALL, would_bid
from firmware_host.games.why_you_lying.shark import Reading
from firmware_host.games.why_you_lying.words import bid_in_words
from firmware_host.model.review import Made, Mistake


def review(moves: Sequence[Made]) -> Iterator[Mistake]:
    hands = {
        (sight.round, move.seat): move.cards for move, sight, *_rest in moves if isinstance(move, Reveal)
    }
    for at, (move, state, told, _dealt) in enumerate(moves):
        if not isinstance(move, Bid | Challenge) or state.spoken or (state.round, move.seat) not in hands:
            continue
        reading = Reading(state, move.seat, hands[state.round, move.seat], told)
        if move.seat == state.turn:
            worth = reading.worths(*[move] if isinstance(move, Bid) else [])
            best = max(worth, key=worth.__getitem__)
            yield Mistake(
                at,
                move.seat,
                worth[best] - worth[move],
                _advice(best) if isinstance(best, Bid) else WOULD_CALL,
            )
        else:
            cost = reading.of_waiting() - reading.of_a_call()
            yield Mistake(at, move.seat, cost, _("The shark would not have called out of turn."))


def _advice(bid: Bid) -> str:
    if bid.why_you_lying:
        return _("The shark would have said “Why you lying?” and bid {bid}.", bid=bid_in_words(bid))
    return would_bid(bid_in_words(bid))

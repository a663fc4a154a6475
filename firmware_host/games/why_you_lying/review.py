"""The mistakes in a finished game, in the rounds whose bids were keyed in and whose hands were revealed."""

from collections.abc import Iterator, Sequence

from engine.game import Challenge
from engine.phrases import _
from engine.why_you_lying.bids import Bid
from engine.why_you_lying.game import Reveal
from firmware_host.games.why_you_lying.shark import Worths
from firmware_host.games.why_you_lying.words import bid_in_words
from firmware_host.model.review import Decision, Mistake, judged, would_bid


def review(moves: Sequence[Decision]) -> Iterator[Mistake]:
    hands = {
        (sight.round, move.seat): move.cards for move, sight, *_rest in moves if isinstance(move, Reveal)
    }
    for at, (move, state, told, _hand) in enumerate(moves):
        if not isinstance(move, Bid | Challenge) or state.spoken or (state.round, move.seat) not in hands:
            continue
        worths = Worths(state, move.seat, hands[state.round, move.seat], told)
        if move.seat == state.turn:
            worth = worths.on_turn(*[move] if isinstance(move, Bid) else [])
            yield Mistake(at, move.seat, *judged(move, worth, _advice))
        else:
            cost = worths.of_waiting() - worths.of_a_call()
            yield Mistake(at, move.seat, cost, _("The shark would not have called out of turn."))


def _advice(bid: Bid) -> str:
    if bid.why_you_lying:
        return _("The shark would have said “Why you lying?” and bid {bid}.", bid=bid_in_words(bid))
    return would_bid(bid_in_words(bid))

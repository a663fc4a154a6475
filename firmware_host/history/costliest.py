"""Each player's costliest move in a finished game, as the shark judges it."""

from collections.abc import Sequence

from engine.record import read_move
from firmware_host.games import part_of
from firmware_host.model.entries import Moved
from firmware_host.model.match import Match
from firmware_host.model.review import Made, Mistake, Review

_CLEAR = 0.1  # a smaller cost may be the shark's own error


def costliest(moves: Sequence[tuple[Match, Moved]]) -> list[Mistake]:
    """Each move comes with the match as it stood before it."""
    if not moves or not (module := part_of(moves[0][0].game.name, "review")):
        return []
    review: Review = module.review
    mistakes = sorted(review([_made(*each) for each in moves]), key=lambda mistake: mistake.cost)
    return list({mistake.seat: mistake for mistake in mistakes if mistake.cost >= _CLEAR}.values())


def _made(before: Match, entry: Moved) -> Made:
    engine, seat = before.game.engine, entry.move.get("seat", 0)
    hand = before.hands.get(seat, ())
    return Made(read_move(engine, entry.move), engine.sight(before.state, seat), before.told, hand)

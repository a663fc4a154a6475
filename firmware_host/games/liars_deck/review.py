"""The mistakes in a finished game.

The table knows only the cards that were played. So a move is a mistake only if the shark would have made
the same better one, whatever the rest of the hand was.
"""

from collections.abc import Iterator, Sequence

from engine.liars_deck import RANKS, Card, Challenge, Play, Show, Sight
from engine.phrases import _, ngettext
from firmware_host.games.liars_deck.casual_player import CALL, Lay
from firmware_host.games.liars_deck.shark import DEVIL, sorted_out, weigh
from firmware_host.games.review_words import WOULD_CALL
from firmware_host.model.review import Made, Mistake

_AS_GOOD = 0.05  # so near to the best that the shark may pick it
_OFTEN = 10  # in a hundred


def review(moves: Sequence[Made]) -> Iterator[Mistake]:
    for at, (move, sight, told, own) in enumerate(moves):
        if not isinstance(move, Play | Challenge) or sight.rules.spoken or sight.must_challenge:
            continue
        plays = _plays_to_come(moves[at:], move.seat)
        if "unknown" in (*sight.own_plays, *(plays[0] if isinstance(move, Play) else ())):
            continue
        made = _as_a_lay(sight, plays[0]) if isinstance(move, Play) else CALL
        known = [card for cards in plays for card in cards if card != "unknown"]
        held = own if len(own) == sight.hands[move.seat] else known
        gains = [_gains(*weigh(sight, hand, told), made) for hand in _possible_hands(sight, held)]
        sure = {
            lay: min(gain[lay] for gain in gains) for lay in gains[0] if all(lay in gain for gain in gains)
        }
        if sure:
            best = max(sure, key=sure.__getitem__)
            yield Mistake(at, move.seat, sure[best], _advice(best))


def _plays_to_come(moves: Sequence[Made], seat: int) -> list[tuple[Card, ...]]:
    """In this deal. Cards that were shown replace those that were read."""
    plays = []
    for at, (move, sight, *_rest) in enumerate(moves):
        if at and not sight.claims:
            break
        if isinstance(move, Play) and move.seat == seat:
            plays.append(move.cards)
        elif isinstance(move, Show) and move.seat == seat:
            plays[-1] = move.cards
    return plays


def _possible_hands(sight: Sight, known: Sequence[Card]) -> list[list[Card]]:
    unknown, false = (
        max(0, sight.hands[sight.turn] - len(known)),
        next(r for r in RANKS if r != sight.table_card),
    )
    rest: list[Card] = ["joker" if n < unknown else false for n in range(2 * unknown)]
    return [[*known, *rest[n : n + unknown]] for n in range(unknown + 1)]


def _as_a_lay(sight: Sight, cards: Sequence[Card]) -> Lay:
    return DEVIL if "devil" in cards else (len(cards), bool(sorted_out(sight, cards)[1]))


def _gains(worths: dict[Lay, float], mix: dict[Lay, int], made: Lay) -> dict[Lay, float]:
    """Of the moves that the shark might have made, over the one that was."""
    best = max(worths.values())
    its_own = (lay for lay in worths if (mix[lay] >= _OFTEN if mix else worths[lay] > best - _AS_GOOD))
    return {lay: worths[lay] - worths[made] for lay in its_own} if made in worths else {}


def _advice(lay: Lay) -> str:
    if lay in (CALL, DEVIL):
        return WOULD_CALL if lay == CALL else _("The shark would have played the Devil.")
    cards, lie = lay
    if lie:
        return ngettext(
            "The shark would have bluffed with {n} card.",
            "The shark would have bluffed with {n} cards.",
            cards,
        )
    return ngettext(
        "The shark would have played {n} true card.", "The shark would have played {n} true cards.", cards
    )

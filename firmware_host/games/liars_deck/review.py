"""The mistakes in a finished game.

The table knows only the cards that were played. So a move is a mistake only if the shark would have made
the same better one, whatever the rest of the hand was.
"""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from engine.liars_deck import RANKS, Card, Challenge, Play, Sight
from engine.phrases import _, ngettext
from firmware_host.games.liars_deck.casual_player import CALL, MoveKind
from firmware_host.games.liars_deck.hindsight import plays_among
from firmware_host.games.liars_deck.shark import DEVIL, kind_of, weigh
from firmware_host.model.review import WOULD_CALL, Decision, Mistake

_AS_GOOD = 0.05  # so near to the best that the shark may pick it
_OFTEN = 10  # in a hundred


def review(moves: Sequence[Decision]) -> Iterator[Mistake]:
    for at, (move, sight, told, own) in enumerate(moves):
        if not isinstance(move, Play | Challenge) or sight.rules.spoken or sight.must_challenge:
            continue
        plays = _plays_to_come(moves[at:], move.seat)
        if "unknown" in (*sight.own_plays, *(plays[0] if isinstance(move, Play) else ())):
            continue
        made = kind_of(sight, plays[0]) if isinstance(move, Play) else CALL
        known = [card for cards in plays for card in cards if card != "unknown"]
        held = own if len(own) == sight.hands[move.seat] else known
        gains = [_gains(*weigh(sight, hand, told), made) for hand in _possible_hands(sight, held)]
        always = (kind for kind in gains[0] if all(kind in gain for gain in gains))
        sure = {kind: min(gain[kind] for gain in gains) for kind in always}
        if sure:
            best = max(sure, key=sure.__getitem__)
            yield Mistake(at, move.seat, sure[best], _advice(best))


def _plays_to_come(moves: Sequence[Decision], seat: int) -> list[tuple[Card, ...]]:
    """In this deal."""
    deal = moves[0], *takewhile(lambda later: later.sight.claims, moves[1:])
    return [play.cards for play in plays_among(each.move for each in deal) if play.seat == seat]


def _possible_hands(sight: Sight, known: Sequence[Card]) -> list[list[Card]]:
    """The known cards, with the rest made up of each number of true and false ones."""
    unknown = max(0, sight.hands[sight.turn] - len(known))
    false = next(rank for rank in RANKS if rank != sight.table_card)
    rest: list[Card] = ["joker" if n < unknown else false for n in range(2 * unknown)]
    return [[*known, *rest[n : n + unknown]] for n in range(unknown + 1)]


def _gains(worths: dict[MoveKind, float], mix: dict[MoveKind, int], made: MoveKind) -> dict[MoveKind, float]:
    """Of the moves that the shark might have made, over the one that was."""
    best = max(worths.values())
    its_own = (kind for kind in worths if (mix[kind] >= _OFTEN if mix else worths[kind] > best - _AS_GOOD))
    return {kind: worths[kind] - worths[made] for kind in its_own} if made in worths else {}


def _advice(kind: MoveKind) -> str:
    if kind in (CALL, DEVIL):
        return WOULD_CALL if kind == CALL else _("The shark would have played the Devil.")
    cards, lie = kind
    if lie:
        return ngettext(
            "The shark would have bluffed with {n} card.",
            "The shark would have bluffed with {n} cards.",
            cards,
        )
    return ngettext(
        "The shark would have played {n} true card.", "The shark would have played {n} true cards.", cards
    )

"""What each move is worth at Liar's Deck, to the seat on turn, in the units of `stakes`."""

import math
from collections.abc import Sequence
from functools import cache

from engine.liars_deck import CHAMBERS, HAND, LONGEST_PLAY, Card, Sight, is_lie, is_true
from engine.seats import counter_clockwise_after
from firmware_host.games.liars_deck.casual_player import CALL, MoveKind, casual_plays, possible_plays
from firmware_host.games.liars_deck.habits import chance_of_a_lie, habits, suspicion, this_deal
from firmware_host.games.liars_deck.solved_table import solved
from firmware_host.games.stakes import stakes
from firmware_host.model.game import Told

DEVIL: MoveKind = (-1, False)
_LAST_CARDS_LIE = 0.35  # most players keep a true card back


def true_and_false(sight: Sight, hand: Sequence[Card]) -> tuple[list[Card], list[Card]]:
    """The true cards and the false ones. The Devil is in neither."""
    true: list[Card] = [card for card in hand if is_true(card, sight.table_card) and card != "devil"]
    return true, [card for card in hand if not is_true(card, sight.table_card)]


def kind_of(sight: Sight, cards: Sequence[Card]) -> MoveKind:
    return DEVIL if "devil" in cards else (len(cards), is_lie(cards, sight.table_card))


def weigh(
    sight: Sight, hand: Sequence[Card], told: Told
) -> tuple[dict[MoveKind, float], dict[MoveKind, int]]:
    """Each move's worth and, where the game is solved, how often to make it."""
    true, false = map(len, true_and_false(sight, hand))
    if row := solved(sight, true, false, this_deal(sight, told)):
        worths = {kind: worth / 100 for kind, (_, worth) in row.items()}
        return worths, {kind: often for kind, (often, _) in row.items()}
    return _Plan(sight, hand, told).worths(true, false, "devil" in hand), {}


class _Plan:
    """The best way to play out a hand, lap by lap, against casual players with the habits seen so far."""

    def __init__(self, sight: Sight, hand: Sequence[Card], told: Told) -> None:
        self._sight, self._me, self._hand, self._deal = sight, sight.turn, hand, this_deal(sight, told)
        self._lying, self._calling = habits(told)
        self._others = [s for s in counter_clockwise_after(self._me, sight.living)[:-1] if sight.hands[s]]
        chambers = {seat: CHAMBERS - sight.pulls[seat] for seat in sight.living}
        self._stakes = stakes(self._me, {seat: range(1, left + 1) for seat, left in chambers.items()})
        plays_on = sight.rules.after_survival == "play-on"
        self._goes_on = {seat: plays_on * (1 - 1 / left) for seat, left in chambers.items()}
        self._after, self._holders = cache(self._after_my_play), cache(self._holders_at)

    def worths(self, true: int, false: int, devil: bool) -> dict[MoveKind, float]:
        worths = self._plays(true, false, devil, 0)
        if claim := self._sight.claim:
            worths[CALL] = self._call(claim.seat, self._chance_of_a_lie(claim.seat), max(worths.values()))
        return worths

    def _chance_of_a_lie(self, seat: int) -> float:
        sight, known = self._sight, [*self._hand, *self._sight.own_plays]
        shown = [play for play in self._deal if play.seat not in (seat, self._me) and play.true is not None]
        true = sum(n for card, n in sight.deck.items() if is_true(card, sight.table_card))
        true -= sum(is_true(card, sight.table_card) for card in known) + sum(each.true or 0 for each in shown)
        unseen = sum(sight.deck.values()) - len(known) - sum(play.cards for play in shown)
        plays = tuple(play for play in self._deal if play.seat == seat)
        expected = chance_of_a_lie(plays, min(unseen, max(0, true)), unseen)
        return self._lying.chance(expected, seat, tuple(play.cards for play in plays))

    def _pull(self, seat: int, then: float) -> float:
        return self._stakes[seat] + self._goes_on[seat] * then

    def _call(self, seat: int, lie: float, then: float) -> float:
        return lie * self._pull(seat, then) + (1 - lie) * self._pull(self._me, then)

    def _plays(self, true: int, false: int, devil: bool, lap: int) -> dict[MoveKind, float]:
        worths, held, caller = {}, true + false + devil, self._others[0]
        for kind in possible_plays(true, false) + [DEVIL] * devil:
            count, lie = abs(kind[0]), kind[1]
            left = true - count * (not lie), false - count * lie, devil
            if kind == DEVIL:
                left = true, false, False
            sizes, then = (1,) * (HAND - held) + (count,), self._after(*left, lap)
            called = self._calling.chance(suspicion(sizes), caller, sizes)
            if count == held:
                none, one = self._holders(lap)
                called += (1 - called) * one / (1 - none)
            if kind == DEVIL:
                if_called = sum(
                    self._stakes[seat] * (1 - _is_out(self._sight.hands[seat], lap)) for seat in self._others
                )
            else:
                if_called = self._pull(self._me if lie else caller, then)
            worths[kind] = called * if_called + (1 - called) * then
        return worths

    def _after_my_play(self, true: int, false: int, devil: bool, lap: int) -> float:
        """The others take their turns, and may call each other. Then it is this seat's turn again."""
        worth, lasts, before = 0.0, 1.0, self._others[-1]
        for accused, caller in zip(self._others, self._others[1:], strict=False):
            holding = math.prod(1 - _is_out(self._sight.hands[seat], lap) for seat in (accused, caller))
            called = holding * self._calling.chance(0.5, caller, (1, 1)) / 2
            worth += lasts * called * (self._stakes[accused] + self._stakes[caller])
            lasts *= 1 - called * (2 - self._goes_on[accused] - self._goes_on[caller])
        alone = 1 - (1 - self._holders(lap + 1)[0]) / (1 - self._holders(lap)[0])
        holds = true or false or devil
        last = self._call(before, _LAST_CARDS_LIE, 0) if holds else 0
        if alone > 0.999:
            return worth + lasts * last
        if holds:
            playing = max(self._plays(true, false, devil, lap + 1).values())
            turn = max(playing, self._call(before, 0.5, playing))
        else:
            turn = self._after(0, 0, False, lap + 1)
        return worth + lasts * (alone * last + (1 - alone) * turn)

    def _holders_at(self, lap: int) -> tuple[float, float]:
        """The chance that none of the others has cards by then, and that just one has."""
        none, one = 1.0, 0.0
        for out in (_is_out(self._sight.hands[seat], lap) for seat in self._others):
            none, one = none * out, one * out + none * (1 - out)
        return none, one


@cache
def _is_out(cards: int, plays: int) -> float:
    if not (cards and plays):
        return float(not cards)
    sizes = casual_plays(min(cards, LONGEST_PLAY), 0)
    return sum(p * _is_out(cards - count, plays - 1) for (count, _), p in sizes.items())

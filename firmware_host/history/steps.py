"""A finished game as onlookers would have seen it after each move, but with its cards open."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from engine.game import IllegalMove
from engine.phrases import _
from engine.shapes import Malformed
from firmware_host.games import GAMES, part_of
from firmware_host.model.cues import Tune
from firmware_host.model.entries import Ended, Moved
from firmware_host.model.game import lately
from firmware_host.model.match import Match
from firmware_host.model.moves import Made, as_made
from firmware_host.model.onlooker_view import Middle, OnlookerView
from firmware_host.model.onlooking import view_of_a_game
from firmware_host.model.review import Decision, costliest
from firmware_host.storage.journal import StoredGame


class CostliestMove(Struct, frozen=True):
    step: int
    whose: str
    advice: str


class _Replayed(NamedTuple):
    before: Match
    after: Match
    step: int  # its first
    tunes: Sequence[Tune | None]  # one for each of its steps
    every_move: Sequence[Made]


def steps(stored: StoredGame, family: bool) -> list[OnlookerView]:
    found: list[OnlookerView] = []
    names = tell = None
    for before, match, first, tunes, moves in _replay(stored, family):
        if match.names != names:  # a move is listed in eight steps, and worded once
            names, tell = match.names, cache(match.tell)
        del found[first:]
        cards = match.game.story.open_cards(moves, before.moves, match.sight)
        for seen in (view_of_a_game(match, None, tune, tell=tell) for tune in tunes):
            places = (replace(place, cards=tuple(cards.get(place.seat, place.cards))) for place in seen.seats)
            found.append(replace(seen, seats=tuple(places)))
    if found and Ended() in stored.entries:
        found.append(replace(found[-1], phase="over", middle=Middle(_("Ended"), details=(_("Nobody won"),))))
    return found


def costliest_moves(stored: StoredGame) -> list[CostliestMove]:
    """Each player's, in the order of the game. The shark takes far longer over a move than its step does."""
    if not (module := part_of(stored.header.game, "review")):
        return []
    decisions, shown_at = [], []
    for before, match, step, *_rest in _replay(stored, family=False):
        move, seat = match.made[-1].move, match.made[-1].seat or 0
        hand = before.hands.get(seat, ())
        decisions.append(Decision(move, before.seen_by(seat).sight, lately(before.told), hand))
        shown_at.append((step, before.names))
    found = []
    for mistake in sorted(costliest(module.review(decisions))):
        step, names = shown_at[mistake.at]
        # Translators: Shown when a finished game is stepped through, at the worst mistake of that player.
        whose = _("{name}'s costliest move", name=names[mistake.seat])
        found.append(CostliestMove(step, whose, mistake.advice))
    return found


def _replay(stored: StoredGame, family: bool) -> Iterator[_Replayed]:
    """It needs today's rules, so it stops where those would not come to the stored events."""
    game, step, tunes = GAMES[stored.header.game], 0, list[Tune | None]()
    with suppress(Malformed, IllegalMove):
        moves, match = as_made(game.engine, stored.moved), Match.begin(game, stored.header, family)
        for entry in stored.entries:
            before, match = match, match.noting(entry)
            if not isinstance(entry, Moved) or not entry.events:
                continue
            if (events := match.made[-1].events) != moves[before.moves].events:
                return
            # A verdict that replaces the one before takes its steps.
            if len(list(game.story.corrected([*before.story, *events]))) > len(before.story):
                step += len(tunes)
            # The hammer's fall is a step of its own, before the win that it may bring.
            beats = game.screens.scene(before.position, match.position, events)
            tunes = [beat.tune for beat in beats if beat.tune in ("click", "bang", "out")]
            tunes += [None] * (match.over or not tunes)
            yield _Replayed(before, match, step, tunes, moves)

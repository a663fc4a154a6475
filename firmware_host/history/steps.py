"""A finished game as onlookers would have seen it after each move, but with its cards open."""

from contextlib import suppress

import msgspec
from msgspec.structs import asdict, replace

from engine.game import IllegalMove
from engine.phrases import _
from engine.record import read_event
from engine.shapes import Malformed
from firmware_host.games import GAMES
from firmware_host.history.costliest import costliest
from firmware_host.model.entries import Ended, Moved
from firmware_host.model.match import Match
from firmware_host.model.onlooker_view import Middle, OnlookerView
from firmware_host.model.onlooking import view_of_a_game
from firmware_host.storage.journal import StoredGame


class Costliest(OnlookerView, frozen=True, kw_only=True):
    costliest: str  # whose
    advice: str


def steps(stored: StoredGame, family: bool) -> list[OnlookerView]:
    """They need today's rules, so they stop where those would not come to the stored events."""
    found: list[OnlookerView] = []
    moves: list[tuple[Match, Moved]] = []
    shown_at: list[int] = []  # for each of those, its step
    with suppress(Malformed, IllegalMove):
        game, moved = GAMES[stored.header.game], stored.moved
        match = Match.begin(game, stored.header, family)
        for entry in stored.entries:
            before, match = match, match.noting(entry)
            if isinstance(entry, Ended) and found:
                found.append(
                    replace(found[-1], phase="over", middle=Middle(_("Ended"), details=(_("Nobody won"),)))
                )
            if not isinstance(entry, Moved) or not entry.events:
                continue
            if _as_stored(match.moved[-1]) != _as_stored(entry):
                break
            if len(match.story) == len(before.story):  # its verdict replaces the one before
                del found[shown_at[-1] :]
            moves.append((before, entry))
            shown_at.append(len(found))
            cards = game.story.open_cards(moved, match.moves - 1, match.sight)
            events = tuple(read_event(game.engine, told) for told in entry.events)
            # The hammer's fall is a step of its own, before the win that it may bring.
            beats = game.screens.scene(before.position, match.position, events)
            falls = [beat.tune for beat in beats if beat.tune in ("click", "bang", "out")]
            for tune in (*falls, None) if match.over or not falls else falls:
                seen = view_of_a_game(match, None, tune)
                places = (
                    replace(place, cards=tuple(cards.get(place.seat, place.cards))) for place in seen.seats
                )
                found.append(replace(seen, seats=tuple(places)))
    for mistake in costliest(moves):
        at, (before, _entry) = shown_at[mistake.at], moves[mistake.at]
        found[at] = _marked(found[at], before.names[mistake.seat], mistake.advice)
    return found


def _marked(step: OnlookerView, name: str, advice: str) -> Costliest:
    # Translators: Shown when a finished game is stepped through, at the worst mistake of that player.
    whose = _("{name}'s costliest move", name=name)
    middle = replace(step.middle, details=(*step.middle.details, whose, advice))
    return Costliest(**{**asdict(step), "middle": middle}, costliest=whose, advice=advice)


def _as_stored(entry: Moved) -> object:
    return msgspec.json.encode(entry.events, order="sorted")

"""A finished game as onlookers would have seen it after each move, but with its cards open."""

from contextlib import suppress

import msgspec
from msgspec.structs import replace

from engine.game import IllegalMove
from engine.phrases import _
from engine.record import read_event
from engine.shapes import Malformed
from firmware_host.games import GAMES
from firmware_host.model.entries import Ended, Moved
from firmware_host.model.match import Match
from firmware_host.model.onlooker_view import Middle, OnlookerView
from firmware_host.model.onlooking import view_of_a_game
from firmware_host.storage.journal import StoredGame


def steps(stored: StoredGame, family: bool) -> list[OnlookerView]:
    """They need today's rules, so they stop where those would not come to the stored events."""
    found: list[OnlookerView] = []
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
    return found


def _as_stored(entry: Moved) -> object:
    return msgspec.json.encode(entry.events, order="sorted")

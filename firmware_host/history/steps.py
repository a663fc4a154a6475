"""A finished game as onlookers would have seen it after each move, but with its cards open."""

from contextlib import suppress

import msgspec
from msgspec.structs import replace

from engine.game import IllegalMove
from engine.shapes import Malformed
from firmware_host.games import GAMES
from firmware_host.model.entries import Moved
from firmware_host.model.match import Match
from firmware_host.model.onlooker_view import OnlookerView
from firmware_host.model.onlooking import view_of_a_game
from firmware_host.storage.journal import StoredGame


def steps(stored: StoredGame, family: bool) -> list[OnlookerView]:
    """They need today's rules, so they stop where those would not come to the stored events."""
    found: list[OnlookerView] = []
    with suppress(Malformed, IllegalMove):
        game, moved = GAMES[stored.header.game], stored.moved
        match = Match.begin(game, stored.header, family)
        for entry in stored.entries:
            match = match.noting(entry)
            if not isinstance(entry, Moved) or not entry.events:
                continue
            if _as_stored(match.moved[-1]) != _as_stored(entry):
                break
            seen, cards = (
                view_of_a_game(match, None),
                game.story.open_cards(moved, match.moves - 1, match.sight),
            )
            places = (replace(place, cards=tuple(cards.get(place.seat, place.cards))) for place in seen.seats)
            found.append(replace(seen, seats=tuple(places)))
    return found


def _as_stored(entry: Moved) -> object:
    return msgspec.json.encode(entry.events, order="sorted")

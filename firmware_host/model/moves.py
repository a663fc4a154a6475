"""A game's moves and events. They are the engine's structs everywhere but in the journal, which has JSON."""

from collections.abc import Iterable
from functools import cache, reduce
from operator import or_
from typing import Any

import msgspec
from msgspec import Struct

from engine.game import AnyGame, Event, Events, Move, plain
from engine.shapes import Malformed
from firmware_host.model.entries import Moved, Tag


class Made(Struct, frozen=True, gc=False):
    """A move that was made, and what it led to."""

    events: Events
    move: Move = Move()  # blank for a stored move that today's rules cannot read

    @property
    def seat(self) -> int | None:
        """Whose move it was. None for chance."""
        return getattr(self.move, "seat", None)

    def as_stored(self, tags: tuple[Tag, ...], seat: int | None) -> Moved:
        return Moved(plain(self.move), tuple(map(plain, self.events)), tags, seat)


def as_made(game: AnyGame, stored: Iterable[Moved]) -> list[Made]:
    """No rule is applied, so the events are those that were told at the time. Raises Malformed."""
    kind = _made_at(game)
    return [_read(entry, kind) for entry in stored]


def events_of(moves: Iterable[Made]) -> list[Event]:
    return [event for made in moves for event in made.events]


@cache
def _made_at(game: AnyGame) -> Any:
    """`Made` with this game's own moves and events, which msgspec tells apart by their tags."""
    events: Any = tuple.__class_getitem__((reduce(or_, game.events), ...))
    fields: Any = [("events", events), ("move", reduce(or_, game.moves), Move())]
    return msgspec.defstruct("Made", fields, bases=(Made,))


def _read(entry: Moved, kind: type[Made]) -> Made:
    try:
        return msgspec.convert(entry, kind, from_attributes=True)
    except msgspec.ValidationError:
        try:
            return msgspec.convert({"events": entry.events}, kind)
        except msgspec.ValidationError as error:
            raise Malformed(f"an event cannot be read: {error}") from None

"""Formats 1 to 3, which had a table for each kind of thing, and no checksums."""

import sqlite3
from collections.abc import Iterator, Set

import msgspec

from firmware_host.storage import journal, register, settings
from firmware_host.storage.copy import Copy, Head, Row

_TABLES = (b"journal", b"fittings", b"summaries")  # each format added one


def old_format(tables: Set[bytes]) -> int:
    """Told by the tables, since the number in the header may have decayed. 0 if it is none of them."""
    return sum(table in tables for table in _TABLES) if b"cards" in tables else 0


def converted(old: Copy) -> Copy:
    """In memory. The indexes are not used, so damage to them does not matter."""
    new = Copy.blank(sqlite3.connect(":memory:", isolation_level=None))
    with old.noting_damage():
        old.ask("BEGIN")
        new.write((Row(key, 1, value) for key, value in _values(old)), Head(1))
    new.path, new.format, new.damage = old.path, old.format, old.damage
    old.close()
    return new


def _values(old: Copy) -> Iterator[tuple[str, bytes]]:
    cards = old.ask("SELECT uid, deck, card FROM cards NOT INDEXED ORDER BY rowid")
    yield register.KEY, msgspec.json.encode([[bytes.decode(field) for field in card] for card in cards])
    rows = old.ask("SELECT game, CAST(at AS REAL), CAST(entry AS BLOB) FROM journal NOT INDEXED ORDER BY seq")
    places: dict[int, int] = {}
    for game, at, entry in rows:
        places[game] = places.get(game, -1) + 1
        yield journal.row(int(game), places[game], at, entry)
    for name, value in old.ask("SELECT name, value FROM fittings NOT INDEXED") if old.format > 1 else ():
        try:
            yield settings.key(bytes.decode(name)), settings.checked(bytes.decode(name), value)
        except (msgspec.DecodeError, KeyError):
            old.spoil("a setting cannot be read")
    for game, summary in (
        old.ask("SELECT game, CAST(summary AS BLOB) FROM summaries") if old.format > 2 else ()
    ):
        yield journal.old_summary_key(game), summary

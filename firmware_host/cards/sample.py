"""Made-up decks, for a table whose readers are emulated."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.seats import MOST_SEATS
from firmware_host.games import every_card
from firmware_host.model.entries import Tag
from firmware_host.model.game import TableRules
from hardware.readers.kinds import ReaderKind

_NFC, _EM4100 = 7, 5  # bytes


def sample_cards(readers: Iterable[ReaderKind], table_rules: TableRules) -> list[Tag]:
    """Enough for every game and option at a full table, with tags of each band that the readers need."""
    tags = every_card(MOST_SEATS, table_rules)
    sizes = {_NFC if _NFC in kind.uid_bytes else _EM4100 for kind in readers} or {_NFC}
    return [replace(tag, uid=tag.uid[-2 * size :]) for size in sorted(sizes, reverse=True) for tag in tags]

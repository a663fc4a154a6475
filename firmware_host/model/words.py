"""The names that people type, and counting in English for commands and logs."""

from functools import lru_cache
from unicodedata import normalize

from engine.phrases import _
from engine.seats import MOST_SEATS

_LONGEST_LABEL = 14
_SEAT_NAMES = {name: name for name in (_("Seat {seat}", seat=seat + 1) for seat in range(MOST_SEATS))}


def as_shown(name: str) -> str:
    """A player's name. That of a seat which has none is stored in English, and shown in any language."""
    return _SEAT_NAMES.get(name, name)


def clipped(name: str) -> str:
    """For a line of a menu."""
    return name if len(name) <= _LONGEST_LABEL else name[: _LONGEST_LABEL - 2].rstrip() + ".."


def so_many(count: int, thing: str, plural: str = "") -> str:
    return f"{count} {thing if count == 1 else plural or thing + 's'}"


@lru_cache(maxsize=1024)
def folded(name: str) -> str:
    """Two names are the same if these are: neither case nor the way a letter or a space is encoded counts."""
    return normalize("NFKC", normalize("NFKD", name).casefold())

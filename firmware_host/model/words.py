"""Counting in English for commands and logs, and comparing the names that people type."""

from functools import lru_cache
from unicodedata import normalize


def so_many(count: int, thing: str, plural: str = "") -> str:
    return f"{count} {thing if count == 1 else plural or thing + 's'}"


@lru_cache(maxsize=1024)
def folded(name: str) -> str:
    """Two names are the same if these are: neither case nor the way a letter or a space is encoded counts."""
    return normalize("NFKC", normalize("NFKD", name).casefold())

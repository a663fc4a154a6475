"""Networks' names and countries, as people type them, and the name of the table's own Wi-Fi."""

import secrets
import unicodedata
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from firmware_host.model.wifi import MOST_NETWORKS, Network
from firmware_host.storage.new_key import random_letters

_COUNTRIES = Path("/usr/share/zoneinfo/iso3166.tab")
_ALSO_CALLED = {"uk": "GB", "united kingdom": "GB", "usa": "US"}
# What phones and TextEdit make of what is typed.
_PLAIN = str.maketrans(
    {"\u2018": "'", "\u2019": "'", "\u201a": "'", "\u201c": '"', "\u201d": '"', "\u201e": '"'}
    | {"\u2014": "--", "\u2013": "-", "\u2026": "...", "\u00a0": " "}
)


def new_own_network(name: str = "") -> Network:
    """Its code is short enough for an OLED to draw with two pixels to a module."""
    return Network(name or f"Liars Table {1000 + secrets.randbelow(9000)}", random_letters(12))


def as_typed(text: str) -> str:
    return text.translate(_PLAIN)


def as_heard(network: Network, nearby: Sequence[str]) -> Network:
    """With the name of the one network in range that it can mean. One that is not heard may be hidden."""
    alike = [name for name in nearby if _plain(name) == _plain(network.name)]
    if len(alike) == 1 and alike[0].isprintable() and "\ufffd" not in alike[0]:
        return replace(network, name=alike[0], hidden=False)
    return replace(network, hidden=network.name not in nearby)


def with_network(known: Sequence[Network], new: Network) -> tuple[Network, ...]:
    """The oldest makes room."""
    return (*(each for each in known if each.name != new.name), new)[-MOST_NETWORKS:]


@cache
def countries() -> dict[str, str]:
    """Their names, by code."""
    rows = _COUNTRIES.read_text("utf-8").splitlines()
    return dict(row.split("\t", 1) for row in rows if not row.startswith("#"))


def country_called(typed: str) -> str:
    """Raises ValueError, which does not quote what may be a password in the wrong place."""
    codes = {name.casefold(): code for code, name in countries().items()} | _ALSO_CALLED
    code = codes.get(typed.strip().casefold(), typed.strip().upper())
    if code not in countries():
        raise ValueError("that is no country's code. Type its two letters, such as US, GB or DE.")
    return code


def _plain(name: str) -> str:
    return unicodedata.normalize("NFKC", as_typed(name)).strip().casefold()

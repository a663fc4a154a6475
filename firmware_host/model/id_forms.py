"""The formats in which other readers and programs write a card's id, and so in which card lists have it."""

from collections.abc import Callable, Container, Iterator
from functools import reduce
from itertools import product
from operator import xor

from msgspec import Struct

from engine.phrases import _

CASCADE_TAG = b"\x88"  # an NFC tag with a long id sends this before the first three bytes


class IdFormat(Struct, frozen=True):
    words: str
    write: Callable[[bytes], str]
    #: The id again, given how many bytes it has. It is wrong where the format has lost some.
    read: Callable[[str, int], bytes] = lambda text, size: b""


def as_hex(uid: bytes) -> str:
    return uid.hex().upper()


def with_its_sum(uid: bytes) -> bytes:
    return uid + bytes([reduce(xor, uid)])


def _first_part(uid: bytes) -> bytes:
    return uid if len(uid) <= 4 else CASCADE_TAG + uid[:3]


def _decimal(uid: bytes) -> str:
    digits = str(int.from_bytes(uid))
    return digits.zfill(next(length for length in (10, 14, 20, 25) if length >= len(digits)))


def _from_decimal(text: str, size: int) -> bytes:
    return int(text).to_bytes(size) if text.isdigit() and int(text) < 256**size else b""


# Translators: these say how a card's id is written, as in "This reader gives ids reversed".
_REVERSED, _DECIMAL, _SHORT, _CHECKSUM = _("reversed"), _("in decimal"), _("cut short"), _("with a checksum")
_FORMATS = (
    IdFormat(_REVERSED, lambda uid: as_hex(uid[::-1]), lambda text, size: bytes.fromhex(text)[::-1]),
    IdFormat(_DECIMAL, _decimal, _from_decimal),
    IdFormat(_DECIMAL, lambda uid: _decimal(uid[::-1]), lambda text, size: _from_decimal(text, size)[::-1]),
    IdFormat(_DECIMAL, lambda uid: _decimal(uid[-4:])),  # as printed on a 125 kHz card
    IdFormat(_DECIMAL, lambda uid: _decimal(uid[-3:])),
    IdFormat(_DECIMAL, lambda uid: f"{uid[-3]:03}{int.from_bytes(uid[-2:]):05}"),  # Wiegand's, printed too
    IdFormat(_DECIMAL, lambda uid: _decimal(uid[:4])),
    IdFormat(_DECIMAL, lambda uid: _decimal(uid[3::-1])),
    IdFormat(_DECIMAL, lambda uid: _decimal(with_its_sum(_first_part(uid)))),  # as SimpleMFRC522 prints it
    IdFormat(_SHORT, lambda uid: as_hex(_first_part(uid))),
    IdFormat(_SHORT, lambda uid: as_hex(uid[:4])),
    IdFormat(_SHORT, lambda uid: as_hex(uid[-4:])),
    IdFormat(_SHORT, lambda uid: as_hex(uid[3::-1])),
    IdFormat(_CHECKSUM, lambda uid: as_hex(with_its_sum(uid)), lambda text, size: bytes.fromhex(text)[:-1]),
    IdFormat(_SHORT, lambda uid: as_hex(with_its_sum(_first_part(uid)))),
)


def in_other_formats(uid: str) -> Iterator[tuple[str, IdFormat]]:
    raw = bytes.fromhex(uid)
    return ((text, each) for each in _FORMATS if (text := each.write(raw)) != uid)


def as_enrolled(uid: str, enrolled: Container[str]) -> str:
    """A number is the same card with more zeros in front or fewer. Readers and lists differ in that."""
    if uid in enrolled or not uid.isdigit():
        return uid
    spellings = [uid.lstrip("0").zfill(length) for length in (8, 10, 14, 20)]
    if len(uid) == 10:  # stored ids may have a digit for the # or % that their reader types round the number
        ends = product(("", *"0123456789"), repeat=2)
        spellings += (f"{before}{uid}{after}".zfill(14) for before, after in ends)
    return next((each for each in spellings if each in enrolled), uid)

"""The forms in which other readers and programs give a card's id, and so in which lists have it."""

from collections.abc import Callable, Iterator
from functools import reduce
from operator import xor

from msgspec import Struct

from engine.phrases import _

CASCADE_TAG = b"\x88"  # an NFC tag with a long id sends this before the first three bytes


class Form(Struct, frozen=True):
    words: str
    write: Callable[[bytes], str]
    #: The id again, given how many bytes it has. It is wrong where the form has lost some.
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
_FORMS = (
    Form(_("reversed"), lambda uid: as_hex(uid[::-1]), lambda text, size: bytes.fromhex(text)[::-1]),
    Form(_("in decimal"), _decimal, _from_decimal),
    Form(
        _("in decimal"), lambda uid: _decimal(uid[::-1]), lambda text, size: _from_decimal(text, size)[::-1]
    ),
    Form(_("in decimal"), lambda uid: _decimal(uid[-4:])),  # as printed on a 125 kHz card
    Form(_("in decimal"), lambda uid: _decimal(uid[-3:])),
    Form(_("in decimal"), lambda uid: f"{uid[-3]:03}{int.from_bytes(uid[-2:]):05}"),  # Wiegand's, printed too
    Form(_("in decimal"), lambda uid: _decimal(uid[:4])),
    Form(_("in decimal"), lambda uid: _decimal(uid[3::-1])),
    Form(_("in decimal"), lambda uid: _decimal(with_its_sum(_first_part(uid)))),  # as SimpleMFRC522 prints it
    Form(_("cut short"), lambda uid: as_hex(_first_part(uid))),
    Form(_("cut short"), lambda uid: as_hex(uid[:4])),
    Form(_("cut short"), lambda uid: as_hex(uid[-4:])),
    Form(_("cut short"), lambda uid: as_hex(uid[3::-1])),
    Form(
        _("with a checksum"),
        lambda uid: as_hex(with_its_sum(uid)),
        lambda text, size: bytes.fromhex(text)[:-1],
    ),
    Form(_("cut short"), lambda uid: as_hex(with_its_sum(_first_part(uid)))),
)


def other_forms(uid: str) -> Iterator[tuple[str, Form]]:
    raw = bytes.fromhex(uid)
    return ((text, form) for form in _FORMS if (text := form.write(raw)) != uid)

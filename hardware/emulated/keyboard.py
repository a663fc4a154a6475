"""A USB reader that types each card's number, as the kernel's evdev passes its keys on."""

import struct
from collections.abc import Callable

from hardware.emulated.talker import EmulatedTalker

_SYN, _KEY, _MISC, _SCAN = 0, 1, 4, 4
_LEFT_SHIFT = 42
# Each row of a US keyboard, after the code of its first key.
_ROWS = {2: "1234567890-=", 16: "qwertyuiop[]\n", 30: "asdfghjkl;", 44: "zxcvbnm,./", 57: " "}
_CODES = {letter: first + place for first, row in _ROWS.items() for place, letter in enumerate(row)}


def in_decimal(uid: bytes) -> str:
    """As most are set: of a 125 kHz card the last four bytes, and of an NFC tag the first four, backwards."""
    return f"{int.from_bytes(uid[1:] if len(uid) == 5 else uid[3::-1]):010}\n"


def in_hex(uid: bytes) -> str:
    return uid.hex().upper() + "\n"


class EmulatedKeyboardReader(EmulatedTalker):
    baud = 0
    uid_bytes = (4, 5, 7, 10)

    def __init__(self, types: Callable[[bytes], str] = in_hex) -> None:
        super().__init__()
        self._types = types

    def report(self, uid: bytes) -> bytes:
        return self.keys(self._types(uid))

    def keys(self, text: str, apart: float = 0.016, held: float = 0.008) -> bytes:
        """The events, stamped as if a key went down every so many seconds."""
        changes, now = [], self.clock()
        for place, letter in enumerate(text):
            for code in (*[_LEFT_SHIFT] * letter.isupper(), _CODES[letter.lower()]):
                changes += [(now + place * apart, code, 1), (now + place * apart + held, code, 0)]
        return b"".join(
            struct.pack("llHHi", int(at), int(at % 1 * 1e6), *event)
            for at, code, down in sorted(changes, key=lambda change: change[0])
            for event in ((_MISC, _SCAN, 0x70000), (_KEY, code, down), (_SYN, 0, 0))
        )

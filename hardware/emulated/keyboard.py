"""A USB reader that types each card's number, as the kernel's evdev passes its keys on."""

import struct
from collections.abc import Callable, Iterable
from typing import NamedTuple

from hardware.emulated.talker import EmulatedTalker

_SYN, _KEY, _MISC, _SCAN = 0, 1, 4, 4
# Each row of a US keyboard, after the code of its first key.
_ROWS = {2: "1234567890-=\b\t", 16: "qwertyuiop[]\n", 30: "asdfghjkl;", 44: "zxcvbnm,./", 57: " "}
_CODES = {letter: first + place for first, row in _ROWS.items() for place, letter in enumerate(row)}
_UNSHIFTED = dict(zip("!@#$%^&*()_+{}:<>?", "1234567890-=[];,./", strict=True))
_NAMED = {
    **{"ESC": 1, "TAB": 15, "ENTER": 28, "CTRL": 29, "SHIFT": 42, "ALT": 56, "SPACE": 57, "CAPSLOCK": 58},
    **{"F1": 59, "NUMLOCK": 69, "KPENTER": 96, "RIGHT": 106, "DOWN": 108},
    **{f"KP{digit}": code for digit, code in enumerate((82, 79, 80, 81, 75, 76, 77, 71, 72, 73))},
}


class Stroke(NamedTuple):
    modifiers: tuple[int, ...]  # are held while the keys are pressed in turn
    keys: tuple[int, ...]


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
        return self.press([_stroke(letter) for letter in text], apart, held)

    def press(self, strokes: Iterable[Stroke], apart: float = 0.016, held: float = 0.008) -> bytes:
        changes, at = [], self.clock()
        for modifiers, codes in strokes:
            changes += [(at, modifier, 1) for modifier in modifiers]
            for code in codes:
                changes += [(at, code, 1), (at + held, code, 0)]
                at += apart
            changes += [(at - apart + held, modifier, 0) for modifier in modifiers]
        return b"".join(
            struct.pack("llHHi", int(at), int(at % 1 * 1e6), *event)
            for at, code, down in sorted(changes, key=lambda change: change[0])
            for event in ((_MISC, _SCAN, 0x70000), (_KEY, code, down), (_SYN, 0, 0))
        )


def named_keys(names: str) -> list[Stroke]:
    """As in "NUMLOCK KP4 2 CTRL+j ENTER". ALT+048 is Alt held over the keypad's 0, 4 and 8."""
    strokes = []
    for name in names.split():
        modifier, _, key = name.rpartition("+")
        if modifier == "ALT":
            strokes.append(Stroke((_NAMED["ALT"],), tuple(_NAMED[f"KP{digit}"] for digit in key)))
        else:
            stroke = Stroke((), (_NAMED[key],)) if key in _NAMED else _stroke(key)
            strokes.append(Stroke((_NAMED[modifier],), stroke.keys) if modifier else stroke)
    return strokes


def _stroke(letter: str) -> Stroke:
    plain = _UNSHIFTED.get(letter, letter.lower())
    return Stroke((_NAMED["SHIFT"],) * (plain != letter), (_CODES[plain],))

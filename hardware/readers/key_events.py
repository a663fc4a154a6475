"""The characters that a keyboard types, out of the kernel's input events. It does no I/O."""

import struct
from collections.abc import Iterator
from typing import NamedTuple

EVENT = struct.Struct("llHHi")  # seconds, microseconds, type, code, value
_SYN, _KEY, _DROPPED, _UP, _DOWN = 0, 1, 3, 0, 1

END = "\n"  # Enter or Tab
UNPRINTED = "\0"  # an arrow, Esc, a key with Ctrl, and the like
LOST = "\x18"  # the kernel had no room for some keys, since they were not fetched in time

# By the keys' places, from linux/input-event-codes.h, so that the desktop's layout does not matter.
# Each row follows the code of its first key. Q is the A of a reader that is set for French keyboards.
_ROWS = {2: "1234567890-=", 16: "AWERTYUIOP[]", 30: "ASDFGHJKL;'`", 43: "\\ZXCVBNM,./", 55: "*", 57: " "}
_KEYPAD = dict(enumerate("789-456+1230.", start=71))
_CHARACTERS = {
    **{first + place: character for first, row in _ROWS.items() for place, character in enumerate(row)},
    **_KEYPAD,
    98: "/",
    **dict.fromkeys((28, 96, 15), END),  # Enter, the keypad's Enter, Tab
}
_SHIFT, _CTRL, _ALT, _LOCKS = {42, 54}, {29, 97}, {56, 100}, {58, 69, 70}
_MODIFIERS = _SHIFT | _CTRL | _ALT | _LOCKS


class Key(NamedTuple):
    character: str  # a letter is a capital
    at: float
    shifted: bool = False
    #: It went down while another was held. Fingers that roll along the keys do that, and readers do not.
    rolled: bool = False
    presses: int = 1  # more for an Alt code


class KeyEvents:
    def __init__(self) -> None:
        self._unread = b""
        self._held: set[int] = set()
        self._alt_code = ""
        self._end: Key | None = None  # while its key is down

    def feed(self, data: bytes) -> Iterator[Key]:
        stream = self._unread + data
        whole = len(stream) - len(stream) % EVENT.size
        self._unread = stream[whole:]
        for seconds, microseconds, kind, code, value in EVENT.iter_unpack(stream[:whole]):
            at = seconds + microseconds / 1e6
            if (kind, code) == (_SYN, _DROPPED):
                self._held, self._alt_code, self._end = set(), "", None
                yield Key(LOST, at)
            elif (kind, value) == (_KEY, _DOWN):
                yield from self._press(code, at)
                self._held.add(code)
            elif (kind, value) == (_KEY, _UP):
                self._held.discard(code)
                yield from self._release(code, at)

    def _press(self, code: int, at: float) -> Iterator[Key]:
        if code in _MODIFIERS:
            return
        yield from self._pending_end()
        if self._held & _ALT and _KEYPAD.get(code, "").isdigit():
            self._alt_code = self._alt_code[-4:] + _KEYPAD[code]
            return
        character = _CHARACTERS.get(code, UNPRINTED)
        if self._held & _CTRL:  # as in a terminal: Tab, line feed and carriage return
            character = END if character in ("I", "J", "M", END) else UNPRINTED
        shifted = bool(self._held & _SHIFT) and code not in _KEYPAD
        key = Key(character, at, shifted, rolled=bool(self._held - _MODIFIERS))
        if character == END:
            self._end = key  # if the keyboard were grabbed now, Enter would stay down for the desktop
        else:
            yield key

    def _release(self, code: int, at: float) -> Iterator[Key]:
        if code not in _MODIFIERS:
            yield from self._pending_end()
        elif code in _ALT and self._alt_code:
            digits, self._alt_code = self._alt_code, ""
            yield Key(_character_numbered(int(digits)), at, presses=len(digits) + 1)

    def _pending_end(self) -> Iterator[Key]:
        end, self._end = self._end, None
        if end:
            yield end


def _character_numbered(number: int) -> str:
    """On Windows, a character can be typed in any layout by its number on the keypad, while Alt is held."""
    if chr(number) in "\t\n\r":
        return END
    return chr(number).upper() if 32 <= number < 127 else UNPRINTED

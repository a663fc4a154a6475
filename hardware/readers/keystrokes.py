"""What a keyboard reader types, out of the kernel's input events. It does no I/O."""

import struct
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from hardware.readers import ID_DIGITS

EVENT = struct.Struct("llHHi")  # seconds, microseconds, type, code, value
_KEY, _UP, _DOWN = 1, 0, 1

# By the keys' places, from linux/input-event-codes.h, so that the desktop's layout does not matter.
_DIGITS = {
    **dict(zip(range(2, 12), "1234567890", strict=True)),
    **dict(zip((79, 80, 81, 75, 76, 77, 71, 72, 73, 82), "1234567890", strict=True)),  # the keypad
    **dict(zip((30, 48, 46, 32, 18, 33), "ABCDEF", strict=True)),
    16: "A",  # from a reader that is set for French keyboards
}
_ENDS = {28, 96, 15}  # Enter, the keypad's Enter, Tab
_MARKS = {57, 51, 52, 39, 53, 12}  # space , . ; / -   Some readers put them between or round the digits
_SHIFTS = {42, 54, 58, 69}  # with Caps Lock and Num Lock

_SLOWEST_READER = 0.05  # seconds from key to key. Typists take twice as long


class TypedNumber(NamedTuple):
    digits: str
    by_machine: bool


class Keystrokes:
    def __init__(self) -> None:
        #: A key that is in no id has been pressed.
        self.is_a_persons = False
        self._unread, self._sends_enter = b"", False
        self._held: set[int] = set()
        self._keys: list[tuple[float, str]] = []
        self._rolled = False

    def feed(self, data: bytes) -> list[TypedNumber]:
        stream = self._unread + data
        whole = len(stream) - len(stream) % EVENT.size
        self._unread, typed = stream[whole:], []
        for seconds, microseconds, kind, code, value in EVENT.iter_unpack(stream[:whole]):
            if kind != _KEY or code in _SHIFTS:
                continue
            if value == _DOWN:
                self._press(code, seconds + microseconds / 1e6)
            elif value == _UP:
                self._held.discard(code)
                # Not as Enter goes down: grabbed at that moment, it would stay down for the desktop.
                if code in _ENDS:
                    self._sends_enter = True
                    typed += self._finish()
        return typed

    def pause(self) -> list[TypedNumber]:
        """Some readers send no Enter."""
        return [] if self._sends_enter else self._finish()

    def _press(self, code: int, at: float) -> None:
        # Fingers that roll along the digits are quick too, but hold one key as they press the next.
        self._rolled |= bool(self._held)
        self._held.add(code)
        if code in _DIGITS:
            self._keys = [*self._keys[-2 * ID_DIGITS[-1] :], (at, _DIGITS[code])]
        elif code not in _ENDS | _MARKS:
            self.is_a_persons = True

    def _finish(self) -> list[TypedNumber]:
        keys, rolled, self._keys, self._rolled = self._keys, self._rolled, [], False
        gaps = [later - earlier for (earlier, _), (later, _) in pairwise(keys)]
        quick = len(keys) >= ID_DIGITS[0] - 2 and median(gaps) <= _SLOWEST_READER and not rolled
        return [TypedNumber("".join(digit for _, digit in keys), quick)] if keys else []

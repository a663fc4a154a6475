"""The numbers in what a keyboard reader types, and whether it is a person who types. It does no I/O."""

import re
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from hardware.readers import ID_DIGITS
from hardware.readers.key_events import END, LOST, UNPRINTED, Key, KeyEvents

# All in seconds.
_SLOWEST_READER = 0.05  # from key to key. Typists take twice as long
_PAUSE = 0.3  # a reader makes none within a number, unless the machine stalls
_IF_UNSURE, _IF_UNFINISHED = 0.7, 2.5  # the pauses that end a number whose length is not the usual one

_FEWEST_DIGITS, _USUAL_DIGITS = 6, 10
_LONGEST_TRAILER = 3  # keys after Enter
_MOST_STRAYS = 3  # keys such as arrows, with no number between them
_MOST_KEYS = 100

_MARKS = rf"[^0-9A-Z{LOST}]"
_WORD = "[A-F]*[G-Z][A-Z]*"  # one that cannot be hex
# As in ";0007312945?", "UID: 7A 31 C0 5E", "ID0007312945" and "7A31C05Eh".
_NUMBER = re.compile(
    rf"(?P<before>(?:{_MARKS}|{_WORD}{_MARKS})*(?:[A-Z]*(?:ID|CARD)|[A-Z]*[G-Z])?)"
    rf"(?P<digits>[0-9A-F](?:[^G-Z{UNPRINTED}{LOST}]*[0-9A-F])?)"
    rf"(?P<after>(?:{_MARKS}|[G-Z])*)"
)
_HEX_PREFIX = re.compile(r"(?<![0-9A-Z])0X")


class TypedNumber(NamedTuple):
    digits: str
    by_machine: bool


class Keystrokes:
    """A number ends with Enter or Tab. On a reader that has never ended one so, a pause ends it too."""

    def __init__(self) -> None:
        #: It has typed what no reader would.
        self.is_a_persons = False
        self._events = KeyEvents()
        self._runs: list[list[Key]] = []  # the keys since the last end, divided at the pauses
        self._last_at, self._silence = 0.0, 0.0
        self._strays = 0

        # What has been learnt of the reader.
        self._begins_with_enter = self._ends_with_enter = False
        self._length: int | None = None

        # Since the last pause.
        self._has_typed = self._has_given_a_number = False

    def feed(self, data: bytes) -> list[TypedNumber]:
        typed = []
        for key in self._events.feed(data):
            # The kernel's times show the pauses that passed while this program was held up.
            typed += self._after_a_silence(max(self._silence, key.at - self._last_at))
            self._last_at, self._silence = key.at, 0
            typed += self._take(key)
        return [] if self.is_a_persons else typed

    def pause(self, seconds: float) -> list[TypedNumber]:
        """No key has come for so much longer."""
        self._silence += seconds
        return self._after_a_silence(self._silence)

    def _take(self, key: Key) -> list[TypedNumber]:
        after_a_pause, self._has_typed = not self._has_typed, True
        if key.character == END:
            self._begins_with_enter |= after_a_pause and not self._runs
            typed = self._finish()
            self._ends_with_enter |= bool(typed) and not self._begins_with_enter
            return typed
        if after_a_pause or not self._runs:
            self._runs.append([])
        self._runs[-1].append(key)
        keys = self._keys()
        is_typing_words = len(keys) > _FEWEST_DIGITS and _has_words(keys) and not _at_a_readers_pace(keys)
        return self._finish() if is_typing_words or len(keys) > _MOST_KEYS else []

    def _after_a_silence(self, seconds: float) -> list[TypedNumber]:
        if seconds < _PAUSE:
            return []
        if self._has_given_a_number and len(self._keys()) <= _LONGEST_TRAILER:
            self._runs = []
        keys = self._keys()
        typed = self._finish() if keys and seconds >= self._patience(keys) else []
        self._has_typed = self._has_given_a_number = False
        return typed

    def _patience(self, keys: list[Key]) -> float:
        """The pause that ends these keys."""
        digits = _digits(keys)
        if not digits:
            return _PAUSE  # they are not the start of a number
        if self._ends_with_enter:
            return float("inf")
        if len(self._runs) > 1:
            return _IF_UNFINISHED
        if len(digits) == self._length or len(digits) >= max(_USUAL_DIGITS, self._length or 0):
            return _PAUSE
        # A reader that types leading zeros makes its numbers as long as an id.
        may_be_whole = len(digits) in ID_DIGITS or (len(digits) >= _FEWEST_DIGITS and digits[0] != "0")
        return _IF_UNSURE if may_be_whole else _IF_UNFINISHED

    def _finish(self) -> list[TypedNumber]:
        keys, runs, self._runs = self._keys(), self._runs, []
        numbers = [] if any(key.character == LOST for key in keys) else self._numbers_in(keys, runs)
        typed = [TypedNumber(digits, _by_machine(each)) for each in numbers if (digits := _digits(each))]
        if typed:
            self._strays, self._has_given_a_number = 0, True
            self._length = len(typed[-1].digits)
        elif not (self._has_given_a_number and len(keys) <= _LONGEST_TRAILER):
            self._strays += sum(key.character == UNPRINTED for key in keys)
            self.is_a_persons |= self._strays >= _MOST_STRAYS or any(map(_has_words, numbers))
        return typed

    def _numbers_in(self, keys: list[Key], runs: list[list[Key]]) -> list[list[Key]]:
        """A pause may have been a stall within a number. If so the keys make one that is not too long."""
        long_runs = [run for run in runs if len(_digits(run)) >= _FEWEST_DIGITS]
        length = len(_digits(keys))
        if length <= _USUAL_DIGITS or length == self._length or not long_runs:
            return [keys]
        if self._length is None and length in ID_DIGITS and len(long_runs) == 1:
            return [keys]
        return long_runs[-1:] if self._ends_with_enter else long_runs

    def _keys(self) -> list[Key]:
        return [key for run in self._runs for key in run]


def _text(keys: list[Key]) -> str:
    """With Shift a digit's key gives a mark, such as # or %, except on a reader set for French keyboards."""
    is_french = all(key.shifted for key in keys if key.character.isdigit())
    marked = (
        "#" if key.shifted and key.character.isdigit() and not is_french else key.character for key in keys
    )
    return _HEX_PREFIX.sub(" ", "".join(marked))


def _digits(keys: list[Key]) -> str:
    """Without what a reader puts round or between them. Empty if the keys are no number."""
    if not (found := _NUMBER.fullmatch(_text(keys))):
        return ""
    digits = re.sub("[^0-9A-F]", "", found["digits"])
    has_a_label = re.search("[A-Z]", found["before"] + found["after"])
    is_a_readers = len(digits) >= _FEWEST_DIGITS and not digits.isalpha() and _at_a_readers_pace(keys)
    return digits if is_a_readers or not has_a_label else ""


def _has_words(keys: list[Key]) -> bool:
    """Whether they have a letter that is neither hex nor in a reader's label."""
    return bool(re.search("[G-Z]", _text(keys))) and not _digits(keys)


def _at_a_readers_pace(keys: list[Key]) -> bool:
    gaps = [(later.at - earlier.at) / later.presses for earlier, later in pairwise(keys)]
    return bool(gaps) and median(gaps) <= _SLOWEST_READER and not any(key.rolled for key in keys)


def _by_machine(keys: list[Key]) -> bool:
    return len(_digits(keys)) >= _FEWEST_DIGITS and _at_a_readers_pace(keys)

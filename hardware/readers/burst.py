"""What can be told of an unknown reader from the bytes that it sends. It does no I/O."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from hardware.readers import KindName
from hardware.readers.kinds import KINDS

USUAL_SPEED = 9600
ENOUGH_TO_JUDGE = 48  # bytes
_SPEEDS = (2400, USUAL_SPEED, 115_200)
_TEXT_SAMPLE, _HEX_SAMPLE = 72, 16


class NoId(NamedTuple):
    fact: str
    cause: str
    next_step: str
    speed: int | None = None  # to try

    def __str__(self) -> str:
        return f"{self.fact}. {self.cause}. {self.next_step}."


def sample(heard: bytes) -> str:
    text = " ".join(heard.decode("latin-1").split())
    if text and text.isascii() and text.isprintable():
        return f'"{text[-_TEXT_SAMPLE:]}"'
    return heard[:_HEX_SAMPLE].hex(" ").upper() + " .." * (len(heard) > _HEX_SAMPLE)


class Burst:
    """Bytes that a reader sent with no pause between them, as they were heard at one speed."""

    def __init__(self, speed: int) -> None:
        self.size = 0
        self._speed, self._latest = speed, b""
        self._parsers = {name: kind.parser() for name, kind in KINDS.items() if kind.parser}
        self._reads: Counter[tuple[KindName, str]] = Counter()

    def hear(self, data: bytes) -> tuple[KindName, str] | None:
        """The kind of reader and the id, once it is sure. A kind that repeats must send the id twice."""
        self.size += len(data)
        self._latest = (self._latest + data)[-4 * ENOUGH_TO_JUDGE :]
        self._reads.update(self._frames(data))
        sure = (read for read, times in self._reads.items() if times > (KINDS[read[0]].mode == "repeats"))
        return next(sure, None)

    @property
    def lone_read(self) -> tuple[KindName, str] | None:
        """A single frame from a kind that should repeat, with the kind to use for a make that does not."""
        reads = ((KINDS[kind].if_heard_once, uid) for kind, uid in self._reads if self._reads.total() == 1)
        return next(((kind, uid) for kind, uid in reads if kind), None)

    @property
    def holds_an_id(self) -> bool:
        return bool(self._reads)

    def no_id(self, read_as: KindName | None = None) -> NoId:
        fact, better = f"bytes came that hold no id: {sample(self._latest)}", self.better_speed()
        if kind := next((kind for kind, _ in self._reads if kind != read_as), None):
            return NoId(fact, f"They are those of another kind of reader, {kind}", "Name that kind")
        if better == self._speed:
            cause = "No kind of reader that the table knows sends those for a card"
            return NoId(
                fact, cause, "Unless they are a greeting, have the reader send `UID: ` and the id in hex"
            )
        kinds = [name for name, kind in KINDS.items() if kind.baud == better and kind.parser] or ["lines"]
        cure = f"Try {better} baud, with the kind {' or '.join(kinds)}"
        return NoId(fact, f"They look garbled, as if {self._speed} baud were the wrong speed", cure, better)

    def better_speed(self) -> int:
        """Most readers send text. Heard too fast it becomes long runs of bits, and too slow, noise."""
        heard = self._latest
        if self._reads or sum(32 <= byte < 127 or byte in b"\r\n\2\3" for byte in heard) >= 0.8 * len(heard):
            return self._speed
        in_runs = sum(((byte ^ byte >> 1) & 0x7F).bit_count() <= 2 for byte in heard) >= 0.8 * len(heard)
        if in_runs:
            return max((speed for speed in _SPEEDS if speed < self._speed), default=USUAL_SPEED)
        return min((speed for speed in _SPEEDS if speed > self._speed), default=USUAL_SPEED)

    def _frames(self, data: bytes) -> Iterator[tuple[KindName, str]]:
        for name, parser in self._parsers.items():
            yield from (
                (name, uid) for uid in parser.feed(data) if KINDS[name].sounds_like(self._speed, self._latest)
            )

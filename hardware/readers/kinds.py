"""The kinds of reader, and what sets them apart."""

import os
from collections.abc import Callable, Iterator, Mapping
from typing import Literal, Protocol

from msgspec import Struct

from hardware.readers import KindName, pn532
from hardware.readers.em4100_frames import parallax_frames, summed_frames
from hardware.readers.port import SYSTEM, System
from hardware.readers.talker import Parser, Talker

_NFC, _EM4100 = (4, 7, 10), (5,)


class Reader(Protocol):
    def check(self) -> None: ...
    def look(self) -> Iterator[str]: ...
    def close(self) -> None: ...


class Kind(Struct, frozen=True):
    baud: int
    #: It answers when it is asked; it repeats a card that stays; or it may tell of a card only as it arrives.
    habit: Literal["polled", "repeats", "once"]
    uid_bytes: tuple[int, ...]
    #: Seconds with no word of a card, after which it is no longer on the pad.
    lifted_after: float
    parser: Callable[[], Parser] | None = None


def _sketch_lines() -> Parser:
    from hardware.readers.sketch_lines import SketchLines  # its patterns are slow to compile

    return SketchLines()


KINDS: Mapping[KindName, Kind] = {
    "pn532": Kind(pn532.BAUD, "polled", _NFC, 0.7),
    "rdm6300": Kind(9600, "repeats", _EM4100, 0.5, summed_frames),
    "id12": Kind(9600, "once", _EM4100, 0, summed_frames),
    "parallax": Kind(2400, "repeats", _EM4100, 1.0, parallax_frames),
    "lines": Kind(9600, "once", _NFC, 1.4, _sketch_lines),  # some sketches repeat every second
}


class Plug(Struct, frozen=True):
    """Which reader is on which port."""

    reader: KindName
    port: str
    baud: int | None = None

    @property
    def kind(self) -> Kind:
        return KINDS[self.reader]

    @property
    def speed(self) -> int:
        return self.baud or self.kind.baud

    def driver(self, system: System = SYSTEM) -> Reader:
        if self.kind.parser is None:
            return pn532.PN532(self.port, system)
        return Talker(self.port, self.speed, self.kind.parser, system)


def seat_on(port: str, plugs: Mapping[int, Plug]) -> int | None:
    """Whose reader is on that port, by whichever of its names."""
    device = os.path.realpath(port)
    return next((seat for seat, plug in plugs.items() if os.path.realpath(plug.port) == device), None)

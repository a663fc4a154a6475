"""The kinds of reader, and what sets them apart."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Literal, Protocol

from msgspec import Struct

from hardware.readers import KindName, ReaderBus, device_of, gwiot_frames, pn532
from hardware.readers.em4100_frames import PARALLAX, SUMMED, Frames
from hardware.readers.port import SYSTEM, System
from hardware.readers.talker import Parser, Talker

_NFC, _EM4100 = (4, 7, 10), (5,)
_NO_DATA = "It has no power, its data line is not on the adapter's RX, or the tag is of the other band"
_CHECK_THE_LINE = "Check 5 V, ground and that line"


class Reader(Protocol):
    def check(self) -> None: ...
    def look(self) -> Iterator[str]: ...
    def close(self) -> None: ...


class PolledReader(Reader, Protocol):
    def answers(self) -> bool:
        """Whether such a reader is on the port at all."""

    def firmware(self) -> str: ...


class ReaderKind(Struct, frozen=True):
    title: str
    baud: int  # 0 if it is on no serial line
    #: It answers when it is asked; it repeats a card that stays; or it may tell of a card only as it arrives.
    mode: Literal["polled", "repeats", "once"]
    uid_bytes: tuple[int, ...]
    #: Seconds with no word of a card, after which it is no longer on the pad.
    lifted_after: float
    #: For the doctor: the likely cause, and the next step.
    if_silent: tuple[str, str] = (_NO_DATA, _CHECK_THE_LINE)
    bus: ReaderBus = "serial"

    # One that is polled.
    driver: Callable[[str, System], PolledReader] | None = None

    # One that only talks, on a serial line.
    parser: Callable[[], Parser] | None = None
    #: Tells it from the kinds whose frames its parser reads too, by the speed and the latest bytes.
    sounds_like: Callable[[int, bytes], bool] = lambda speed, heard: True
    #: The kind to work it as, if it turns out to send just one frame for each tap.
    if_heard_once: KindName | None = None

    @property
    def speed_is_fixed(self) -> bool:
        return self.parser is None


def _sketch_lines() -> Parser:
    from hardware.readers.sketch_lines import SketchLines  # its patterns are slow to compile

    return SketchLines()


def _rc522(port: str, system: System) -> PolledReader:
    from hardware.readers.rc522 import RC522  # few tables have one

    return RC522(port, system)


_PARALLAX_BAUD = 2400  # its frame is also a line of bare hex, so only the speed tells it from a sketch
_ID12_ENDING = b"\r\n\x03"

KINDS: Mapping[KindName, ReaderKind] = {
    "pn532": ReaderKind(
        "PN532",
        pn532.BAUD,
        "polled",
        _NFC,
        lifted_after=0.7,
        driver=pn532.PN532,
        if_silent=(
            "It has no power, its switches are not set to HSU, TX and RX are not crossed, or it is no PN532",
            "Set both switches off, and join its TX to the adapter's RX",
        ),
    ),
    "rdm6300": ReaderKind(
        "RDM6300",
        9600,
        "repeats",
        _EM4100,
        lifted_after=0.5,
        parser=partial(Frames, SUMMED),
        sounds_like=lambda _, heard: _ID12_ENDING not in heard,
        if_heard_once="id12",
    ),
    "id12": ReaderKind(
        "ID-12",
        9600,
        "once",
        _EM4100,
        lifted_after=0,
        parser=partial(Frames, SUMMED),
        sounds_like=lambda _, heard: _ID12_ENDING in heard,
    ),
    "parallax": ReaderKind(
        "Parallax reader",
        _PARALLAX_BAUD,
        "repeats",
        _EM4100,
        lifted_after=1.0,
        parser=partial(Frames, PARALLAX),
        sounds_like=lambda speed, _: speed == _PARALLAX_BAUD,
        if_silent=(_NO_DATA, f"{_CHECK_THE_LINE}, and ground /ENABLE"),
    ),
    "7941e": ReaderKind(
        "7941E", 9600, "once", gwiot_frames.UID_BYTES, lifted_after=0, parser=gwiot_frames.GwiotFrames
    ),
    "lines": ReaderKind(
        "sketch",
        9600,
        "once",
        _NFC,
        lifted_after=1.4,  # some sketches repeat every second
        parser=_sketch_lines,
        sounds_like=lambda speed, _: speed != _PARALLAX_BAUD,
    ),
    "keyboard": ReaderKind(
        "keyboard reader",
        0,
        "once",
        (4, 5, 7, 10),
        lifted_after=0,
        bus="keyboard",
        if_silent=("The tag is of the other band, or this is not the reader", "Try a tag that makes it beep"),
    ),
    "rc522": ReaderKind(
        "RC522",
        0,
        "polled",
        _NFC,
        lifted_after=0.7,
        bus="spi",
        driver=_rc522,
        if_silent=(
            "VCC or RST has no 3.3 V, SDA is not on the chip select, or MOSI and MISO are swapped",
            "Check its seven wires",
        ),
    ),
}


class Plug(Struct, frozen=True):
    """Which reader is on which port."""

    reader: KindName
    port: str
    baud: int | None = None

    @property
    def kind(self) -> ReaderKind:
        return KINDS[self.reader]

    @property
    def speed(self) -> int:
        return self.baud or self.kind.baud

    def driver(self, system: System = SYSTEM) -> Reader:
        if self.kind.driver:
            return self.kind.driver(self.port, system)
        if self.kind.parser:
            return Talker(partial(system.open, self.port, self.speed), self.kind.parser, system)
        from hardware.readers.keyboard import KeyboardPort, TypedIds

        return Talker(partial(KeyboardPort, self.port), TypedIds, system)


def polled_readers(port: str, bus: ReaderBus) -> Iterator[tuple[Plug, PolledReader]]:
    """A driver for each kind that can be asked whether it is on this port. The caller closes it."""
    for name, kind in KINDS.items():
        if kind.driver and kind.bus == bus:
            yield Plug(name, port), kind.driver(port, SYSTEM)


def seat_on(port: str, plugs: Mapping[int, Plug]) -> int | None:
    """Whose reader is on that port, by whichever of its names."""
    device = device_of(port)
    return next((seat for seat, plug in plugs.items() if device_of(plug.port) == device), None)

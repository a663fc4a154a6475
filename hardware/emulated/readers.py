"""The emulator of each kind of reader."""

from collections.abc import Callable, Mapping

from hardware.emulated.arduino import EmulatedArduino
from hardware.emulated.em4100 import Emulated7941E, EmulatedID12, EmulatedParallax, EmulatedRDM6300
from hardware.emulated.keyboard import EmulatedKeyboardReader
from hardware.emulated.pn532 import EmulatedPN532
from hardware.emulated.rc522 import EmulatedRC522
from hardware.emulated.serial_line import SerialLine
from hardware.emulated.spi import SpiSocket
from hardware.emulated.talker import EmulatedTalker

EmulatedReader = EmulatedPN532 | EmulatedRC522 | EmulatedTalker

EMULATORS: Mapping[str, Callable[[], EmulatedReader]] = {
    "pn532": EmulatedPN532,
    "rdm6300": EmulatedRDM6300,
    "id12": EmulatedID12,
    "parallax": EmulatedParallax,
    "7941e": Emulated7941E,
    "lines": EmulatedArduino,
    "keyboard": EmulatedKeyboardReader,
    "rc522": EmulatedRC522,
}


def wire_to(reader: EmulatedReader, paced: bool = False) -> SerialLine | SpiSocket:
    """Its `path` is the reader's port."""
    return SpiSocket(reader) if isinstance(reader, EmulatedRC522) else SerialLine(reader, paced)

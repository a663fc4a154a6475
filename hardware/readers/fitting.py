"""Whether a kind of reader can work on this system and on a port, as far as the port's name tells."""

import re
import sys

from hardware.readers import KindName, bus_of, needs_linux, which_port
from hardware.readers.kinds import KINDS

# Besides device files, these are the ways in which libnfc, nfcpy and tutorials name a connection.
_NAMES = {
    "i2c": r"(/dev/|pn532_)?(i2c|iic|i²c|smbus)([-_ /:.,@\d].*)?|/sys/bus/i2c/.*|0x[0-7]?[\da-f]|24|36|48",
    "spi": r"(/dev/|pn532_)?spi(dev)?([-_ /:.,\d].*)?|(ce|cs)[01]",
    "pins": r"/dev/gpio.*|(gpio|bcm|pin)[-_ ]?\d*",
    "usb": r"/dev/(bus/usb/|(usb/)?hid).*|(usb|pcsc)(:.*)?|(acs )?acr\d.*",
    "keyboard": r"/dev/input/.*",
    "serial": r"/dev/(tty|cu\.|serial|rfcomm).*|(\\\\\.\\)?com\d+|(socket|rfc2217)://.*",
    "no port": r"(uart|hsu|serial)\d?|(pn532_uart|tty):.*|\d+",
}
_IN_WORDS = {
    "i2c": "I2C",
    "spi": "SPI",
    "pins": "a GPIO pin",
    "usb": "a raw USB device",
    "keyboard": "an input device",
    "serial": "a serial port",
    "no port": "not the name of a port",
}
_ITS_READER = {
    "spi": ' If it is an RC522, its kind is "rc522".',
    "keyboard": ' If it types like a keyboard, its kind is "keyboard".',
    "usb": " The table cannot use a PC/SC reader, such as the ACR122U: see docs/readers.md.",
    "serial": ' If an Arduino runs it, or it sends lines of text, set it up with reader = "lines".',
}


def why_unfit(reader: KindName, port: str | None, whose: str = "") -> str | None:
    """None if it may work. A name that tells nothing, such as a link or a pty, is found out when opened."""
    kind = KINDS[reader]
    who = f"the {kind.title}{whose}"
    if kind.bus != "serial" and sys.platform != "linux":
        return needs_linux(who)
    if port is None or (found := _connection(port)) in (None, kind.bus):
        return None
    assert found
    if reader == "pn532":
        need = (
            "A PN532 must be set to HSU (both switches off) and be on a serial port. "
            "Join its TX to a USB serial adapter's RX and its RX to the TX, and give it"
        )
    else:
        need = f"It must be on {_IN_WORDS[kind.bus]}. Give it"
    return (
        f"{who} is on {port}, which is {_IN_WORDS[found]}. "
        f"{need} {which_port(kind.bus)}.{_ITS_READER.get(found, '')}"
    )


def _connection(port: str) -> str | None:
    named = (each for each, names in _NAMES.items() if re.fullmatch(names, port.strip(), re.IGNORECASE))
    return next(named, None) or (bus if (bus := bus_of(port)) != "serial" else None)

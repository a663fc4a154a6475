"""Where a reader may be looked for. Opening a serial port restarts a 3D printer, even in mid-print."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

import msgspec

from hardware.readers import bus_of
from hardware.readers.kinds import Plug
from hardware.serial_ports import usb_id

_FILE = "last-reader.json"  # only a hint, so it is in no backup


class _LastReader(msgspec.Struct, frozen=True):
    plug: Plug
    usb_id: str


class PortsToTry:
    """Until a reader is wanted, only the last one's port. Ports that the user has named are always tried."""

    def __init__(self, spare_ports: Callable[[], Iterable[str]], state: Path, are_named: bool) -> None:
        self.is_wanted = False
        self._spare_ports, self._file, self._are_named = spare_ports, state / _FILE, are_named
        self._last: _LastReader | None = None
        self._usb_id_there: str | None = None  # of what is on the last reader's port
        self._others: set[str] = set()  # they were there beside a reader that worked
        with suppress(OSError, ValueError):
            self._last = msgspec.json.decode(self._file.read_bytes(), type=_LastReader)

    @property
    def last(self) -> Plug | None:
        return self._last.plug if self._last else None

    @property
    def may_be_any(self) -> bool:
        return self._are_named or self.is_wanted or self._last is not None

    def __call__(self) -> list[str]:
        ports = list(self._spare_ports())
        if self._are_named:
            return ports
        self._others = self._others.intersection(ports)  # what is plugged in again may be a reader
        last = self._last_among(ports)
        if not self.is_wanted:
            return [last.port] if last else []
        # One that only talks has nothing to say until a card comes, and is taken to be there.
        if last and last.kind.mode != "polled":
            return [port for port in ports if port == last.port or bus_of(port) == "keyboard"]
        return [port for port in ports if port not in self._others]

    def remember(self, plug: Plug) -> None:
        self._last = _LastReader(plug, usb_id(plug.port))
        self._usb_id_there, self._others = self._last.usb_id, set(self._spare_ports()) - {plug.port}
        with suppress(OSError):
            self._file.write_bytes(msgspec.json.encode(self._last))

    def _last_among(self, ports: list[str]) -> Plug | None:
        if not (self._last and self._last.plug.port in ports):
            self._usb_id_there = None
            return None
        if self._usb_id_there is None:
            self._usb_id_there = usb_id(self._last.plug.port)
        return self._last.plug if self._usb_id_there == self._last.usb_id else None

"""Times a PN532's looks, from the host's end of its line."""

import time
from statistics import median
from typing import NamedTuple

from hardware.readers.pn532 import BAUD, LIST_ONE, PN532, POWER_DOWN, POWER_UP
from hardware.readers.pn532_frames import command_frame
from hardware.readers.port import SYSTEM, Port

_LOOKS = 21
_A_BYTE = 10 / BAUD  # with its start and stop bits


class Times(NamedTuple):
    cards: int
    look: float
    least: float  # what its bytes and the cards' power-up take
    listing: float  # from the first poll until the first that finds nothing is answered
    first_card: float
    last_card: float


class _TimedPort(Port):
    def __init__(self, path: str, baud: int, read_wait: float) -> None:
        super().__init__(path, baud, read_wait)
        self.sent: list[tuple[float, bytes]] = []
        self.carried = 0  # bytes, either way

    def send(self, data: bytes) -> None:
        self.sent.append((time.perf_counter(), data))
        self.carried += len(data)
        super().send(data)

    def receive(self) -> bytes:
        self.carried += len(data := super().receive())
        return data


class Stopwatch:
    """Failures are PartError."""

    def __init__(self, path: str) -> None:
        self._chip = PN532(path, SYSTEM._replace(open=self._open))
        self.close = self._chip.close

    def cards(self) -> int:
        return len(list(self._chip.look()))

    def time_looks(self) -> Times:
        """The medians of those that found as many cards as most did."""
        self._chip.check()
        looks = [self._time_a_look() for _ in range(_LOOKS)]
        cards = int(median(look.cards for look in looks))
        alike = [look[1:] for look in looks if look.cards == cards]
        return Times(cards, *map(median, zip(*alike, strict=True)))

    def _open(self, path: str, baud: int, read_wait: float) -> Port:
        self._port = _TimedPort(path, baud, read_wait)
        return self._port

    def _time_a_look(self) -> Times:
        time.sleep(POWER_DOWN)
        self._port.sent, self._port.carried, began = [], 0, time.perf_counter()
        found = [time.perf_counter() - began for _ in self._chip.look()]
        look, sent = time.perf_counter() - began, self._port.sent
        polls = [number for number, (_, data) in enumerate(sent) if data == command_frame(LIST_ONE)]
        # A poll has been answered when the next command goes out.
        listing = sent[polls[: len(found) + 1][-1] + 1][0] - sent[polls[0]][0]
        least = self._port.carried * _A_BYTE + POWER_UP
        return Times(len(found), look, least, listing, min(found, default=0), max(found, default=0))

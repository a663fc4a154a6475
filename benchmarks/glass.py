"""Finds when a picture reached an emulated screen, from what its controller received."""

import time
from copy import deepcopy

from PIL import Image

from firmware_host.simulation.board import SimulatedBoard
from hardware.layout import SCREEN_ADDRESS
from hardware.oled import HEIGHT, WIDTH, Frame


class Film:
    """Stands between the bus and one screen, from now until it is developed."""

    def __init__(self, board: SimulatedBoard, seat: int) -> None:
        self._screen, self._channel = board.screens[seat], board.multiplexer.channels[seat - 1]
        self._before = deepcopy(self._screen)
        self._transfers: list[tuple[float, bytes]] = []
        self._channel[SCREEN_ADDRESS] = self

    def write(self, data: bytes) -> None:
        self._transfers.append((time.monotonic(), data))
        self._screen.write(data)

    def read(self, count: int) -> bytes:
        return self._screen.read(count)

    def develop(self, frame: Frame) -> tuple[float, float]:
        """When the rows of the frame's headline were first as in the frame, and when all were."""
        self._channel[SCREEN_ADDRESS] = self._screen
        stills = []
        for at, data in self._transfers:
            self._before.write(data)
            stills.append((at, self._before.picture()))

        def first_with(rows: range) -> float:
            return next(at for at, still in stills if _cut(still, rows) == _cut(frame.image, rows))

        return first_with(frame.headline), first_with(range(HEIGHT))


def _cut(image: Image.Image, rows: range) -> bytes:
    assert rows, "the frame has a headline"
    return image.crop((0, rows.start, WIDTH, rows.stop)).tobytes()

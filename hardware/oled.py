"""A 128x64 OLED behind the TCA9548A. Only what changed is sent: a whole frame takes 99 ms at 100 kHz."""

from collections.abc import Callable, Iterator
from typing import Literal

from luma.core.error import DeviceNotFoundError
from luma.core.interface.serial import i2c
from luma.oled import device
from PIL import Image

from hardware.i2c import Bus
from hardware.layout import MULTIPLEXER_ADDRESS, SCREEN_ADDRESS

Controller = Literal["ssd1306", "sh1106"]

WIDTH, HEIGHT = 128, 64
_PAGES = HEIGHT // 8

_PAGE_ADDRESSING = (0x20, 0x02)  # the SH1106 has no other; with it the SSD1306 takes the same commands
_DISPLAY_ON = 0xAF
_CONTRAST, _DIMMEST = 0x81, 1
_NO_OPERATION = 0xE3
_STATUS_OFF = 0x40
_COST_OF_A_JUMP = 7  # bytes on the bus, to begin another run


class Oled:
    def __init__(self, bus: Bus, channel: int, controller: Controller, name: str) -> None:
        self.name = name
        self.advice = f"Check its four wires, and channel {channel} of the TCA9548A."
        self._bus = bus
        self._link = _Link(bus, channel)
        self._luma = getattr(device, controller)(self._link)
        self._luma.persist = True  # or its exit hook would use the bus, which may hang, from another thread
        self._set_up = [*self._link.go_live(), *([_PAGE_ADDRESSING] if controller == "ssd1306" else [])]
        self._first_column = 2 if controller == "sh1106" else 0  # the glass sits in the middle of 132
        self._draw: Callable[[], Image.Image] = _blank
        self._brightest = next(command[1] for command in reversed(self._set_up) if command[0] == _CONTRAST)
        self._dim = self._dimmed = False
        self._shown: list[bytes] = []
        self._tells_status = False  # not every module can be read

    def show(self, draw: Callable[[], Image.Image], dim: bool = False) -> None:
        """`draw` is called on the bus's thread, unless a newer one comes first."""
        self._draw, self._dim = draw, dim

    def refresh(self, afresh: bool) -> None:
        pages, dim = _pages(self._draw()), self._dim
        if (pages, dim) == (self._shown, self._dimmed) and not afresh:
            return
        self._link.select()
        if afresh:
            for command in self._set_up:
                self._luma.command(*command)
        if dim != (self._dimmed and not afresh):
            self._luma.contrast(_DIMMEST if dim else self._brightest)
        for page, columns in enumerate(pages):
            for start, end in [(0, WIDTH)] if afresh else _changed_runs(self._shown[page], columns):
                column = self._first_column + start
                self._luma.command(0xB0 | page, column & 0x0F, 0x10 | column >> 4)
                self._luma.data(columns[start:end])
        if afresh:
            self._luma.show()
            self._tells_status = not self._says_it_is_off()
        self._shown, self._dimmed = pages, dim

    def check(self) -> None:
        self._link.select()
        self._luma.command(_NO_OPERATION)
        # A screen that lost power between two checks answers as before, but has come up dark.
        if self._tells_status and self._says_it_is_off():
            self.refresh(afresh=True)

    def switch_off(self) -> None:
        self._link.select()
        self._luma.hide()

    def _says_it_is_off(self) -> bool:
        try:
            return bool(self._bus.read_byte(SCREEN_ADDRESS) & _STATUS_OFF)
        except OSError:
            return True


class _Link:
    """What luma talks to.

    luma initialises a display only as it makes the device, and every device leaks an exit hook. So the
    device is made once, off the bus, and the commands that it sent are kept for each time the screen returns.
    """

    def __init__(self, bus: Bus, channel: int) -> None:
        self._bus, self._channel = bus, channel
        self._wire = i2c(bus=bus, address=SCREEN_ADDRESS)
        self._overheard: list[tuple[int, ...]] | None = []

    def go_live(self) -> list[tuple[int, ...]]:
        """The commands that set the display up. It stays dark until its memory has been filled."""
        overheard, self._overheard = self._overheard or [], None
        return [command for command in overheard if command != (_DISPLAY_ON,)]

    def select(self) -> None:
        self._bus.write_byte(MULTIPLEXER_ADDRESS, 1 << self._channel)

    def command(self, *command: int) -> None:
        if self._overheard is not None:
            self._overheard.append(command)
            return
        try:
            self._wire.command(*command)
        except DeviceNotFoundError as error:
            raise OSError(str(error)) from None

    def data(self, data: bytes) -> None:
        if self._overheard is None:
            self._wire.data(data)

    def cleanup(self) -> None:
        """The bus is not luma's to close."""


def _blank() -> Image.Image:
    return Image.new("1", (WIDTH, HEIGHT))


def _pages(image: Image.Image) -> list[bytes]:
    """A page is a strip 8 pixels high: a byte for each column, with the top pixel in the lowest bit."""
    columns = image.transpose(Image.Transpose.ROTATE_270).tobytes()
    return [columns[_PAGES - 1 - page :: _PAGES] for page in range(_PAGES)]


def _changed_runs(old: bytes, new: bytes) -> Iterator[tuple[int, int]]:
    changed = [column for column in range(WIDTH) if old[column] != new[column]]
    start = 0
    for index, column in enumerate(changed):
        if index + 1 == len(changed) or changed[index + 1] - column > _COST_OF_A_JUMP:
            yield changed[start], column + 1
            start = index + 1

"""What is on the header: four seats that are wired by hand, the kit's boards, or nothing."""

from hardware.emulated.base_board import EmulatedBaseBoard, EmulatedSeat
from hardware.emulated.i2c import EmulatedBus, EmulatedTCA9548A
from hardware.emulated.oled import EmulatedSH1106, EmulatedSSD1306
from hardware.emulated.pn532 import EmulatedPN532
from hardware.emulated.uart import overheard
from hardware.layout import LAYOUTS, Colour
from rig.header import Header

SEATS = (1, 2, 3, 4)
RESET_PIN = 15

_MULTIPLEXER, _SCREEN = 0x70, 0x3C


class ByHand(Header):
    """The layout `direct`. Its readers are on USB."""

    layout = LAYOUTS["direct"]

    def __init__(self) -> None:
        super().__init__(EmulatedBus(), {seat: EmulatedSSD1306() for seat in SEATS}, {})
        self.multiplexer = self.bus.targets[_MULTIPLEXER] = EmulatedTCA9548A()
        for seat in SEATS:
            self.plug_screen_in(seat)

    def plug_screen_in(self, seat: int) -> None:
        self.screens[seat].power_cycle()
        self.multiplexer.channels[seat - 1][_SCREEN] = self.screens[seat]

    def pull_screen_out(self, seat: int) -> None:
        self.multiplexer.channels[seat - 1].clear()

    def is_lit(self, seat: int, colour: Colour) -> bool:
        return self.is_high(self.layout.led(seat, colour))

    def _power_cycle(self) -> None:
        self.multiplexer.reset()

    def _on_fall(self, pin: int) -> None:
        if pin == RESET_PIN:
            self.multiplexer.reset()


class Kit(Header):
    """Six seats, each with a PN532 and an SH1106. Four are plugged in."""

    layout = LAYOUTS["kit"]

    def __init__(self) -> None:
        sockets = self.layout.sockets
        assert sockets
        screens = {seat: EmulatedSH1106() for seat in sockets.plugged}
        readers = {seat: EmulatedPN532() for seat in sockets.plugged}
        self.board = EmulatedBaseBoard({seat: EmulatedSeat(readers[seat], screens[seat]) for seat in screens})
        super().__init__(self.board.bus, screens, readers)
        self.gpio_buses[sockets.bus_pins] = self.board.own_bus
        for seat in SEATS:
            self.board.plug(seat)

    def is_lit(self, seat: int, colour: Colour) -> bool:
        return self.board.is_lit(seat, colour)

    def _power_cycle(self) -> None:
        self.board.multiplexer.reset()
        self.board.leds.power_cycle()
        self.board.expander.power_cycle()

    def _answer_the_uart(self, data: bytes, baud: int) -> bytes:
        answer = self.board.exchange(overheard(data, baud, self.board.baud))
        return overheard(answer, self.board.baud, baud)


class Bare(Header):
    """Nothing at all."""

    layout = LAYOUTS["direct"]

    def __init__(self) -> None:
        super().__init__(EmulatedBus(), {}, {})

    def is_lit(self, seat: int, colour: Colour) -> bool:
        return False

    def _power_cycle(self) -> None:
        return

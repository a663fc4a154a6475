"""Which part is on which pin or address. Pins are BCM numbers."""

from collections.abc import Iterator, Mapping
from typing import Literal

from msgspec import Struct

Button = Literal["next", "ok", "liar"]
Colour = Literal["green", "red"]

BUTTONS: tuple[Button, ...] = ("next", "ok", "liar")
COLOURS: tuple[Colour, ...] = ("green", "red")

I2C_PINS = (2, 3)
SERVO_PIN = 12
BUZZER_PIN = 13
UART_PINS = (14, 15)
PWM_CHANNELS: Mapping[int, int] = {12: 0, 13: 1}  # of the kernel's hardware PWM, by pin

EXPANDER_PINS = 16
EXPANDER_ADDRESS = 0x20
SCREEN_ADDRESS = 0x3C
MULTIPLEXER_ADDRESS = 0x70
UNUSED_ADDRESS = 0x0C  # no part of a table has it

#: The header's own numbers, by BCM number from GPIO 0.
PHYSICAL = (
    *(27, 28, 3, 5, 7, 29, 31, 26, 24, 21, 19, 23, 32, 33),
    *(8, 10, 36, 11, 12, 35, 38, 40, 15, 16, 18, 22, 37, 13),
)


class Sockets(Struct, frozen=True):
    """What the kit's base board adds. Its two MCP23017s are on an I²C bus that no cable can short.

    One drives the LEDs. The other serves the sockets, and the pins below are its own.
    """

    bus: int  # as in /dev/i2c-N. The kernel makes it out of two plain pins
    bus_pins: tuple[int, int]  # SDA and SCL, on the header
    address: int
    plugged: Mapping[int, int]  # by seat: low while its cable is in
    overloaded: Mapping[int, int]  # by seat: low while its 5 V is held back
    select: tuple[int, ...]  # lowest bit first: the seat whose reader has the UART, or 0 for none
    reset: int  # the multiplexer's, while it is low


class Layout(Struct, frozen=True):
    buttons: Mapping[int, tuple[int, ...]]  # by seat, in the order of BUTTONS
    leds: Mapping[int, tuple[int, ...]]  # by seat, in the order of COLOURS
    #: Then `leds` are pins of the MCP23017: 0-7 are GPA0-7, and 8-15 are GPB0-7.
    leds_on_expander: bool = False
    buzzer: int = BUZZER_PIN
    servo: int | None = SERVO_PIN
    reset: int | None = None  # the multiplexer's
    sockets: Sockets | None = None

    def button(self, seat: int, button: Button) -> int:
        return self.buttons[seat][BUTTONS.index(button)]

    def led(self, seat: int, colour: Colour) -> int:
        return self.leds[seat][COLOURS.index(colour)]

    def led_wire(self, seat: int, colour: Colour) -> str:
        pin = self.led(seat, colour)
        return f"{expander_pin(pin)} of the MCP23017" if self.leds_on_expander else header_pin(pin)

    def jobs(self) -> Iterator[tuple[str, str]]:
        """Each wire that is in use, and what for."""
        yield from ((header_pin(pin), "I2C") for pin in I2C_PINS)
        if self.sockets:
            yield from ((header_pin(pin), "the base board's own I2C") for pin in self.sockets.bus_pins)
        yield header_pin(self.buzzer), "the buzzer"
        if self.servo is not None:
            yield header_pin(self.servo), "the servo"
        if self.reset is not None:
            yield header_pin(self.reset), "the multiplexer's RESET"
        for seat in self.buttons:
            for button in BUTTONS:
                yield header_pin(self.button(seat, button)), f"{button.upper()} of seat {seat}"
            for colour in COLOURS:
                yield self.led_wire(seat, colour), f"the {colour} LED of seat {seat}"


class SpiDevice(Struct, frozen=True):
    overlay: str  # the one that takes the fewest pins
    pins: Mapping[str, int]  # by their names on an RC522


SPI_DEVICES: Mapping[str, SpiDevice] = {
    "/dev/spidev0.0": SpiDevice("spi0-1cs", {"SDA": 8, "MISO": 9, "MOSI": 10, "SCK": 11}),
    "/dev/spidev1.0": SpiDevice("spi1-1cs", {"SDA": 18, "MISO": 19, "MOSI": 20, "SCK": 21}),
}


def expander_pin(pin: int) -> str:
    return f"GP{'AB'[pin // 8]}{pin % 8}"


def header_pin(pin: int) -> str:
    return f"GPIO {pin} (pin {PHYSICAL[pin]})"


_FOUR_SEATS = {1: (4, 17, 27), 2: (5, 24, 25), 3: (6, 7, 8), 4: (18, 19, 26)}

LAYOUTS: Mapping[str, Layout] = {
    "direct": Layout(_FOUR_SEATS, {1: (22, 23), 2: (9, 10), 3: (11, 16), 4: (20, 21)}),
    "expander": Layout(
        {**_FOUR_SEATS, 5: (22, 23, 9), 6: (10, 11, 16)},
        {seat: (seat - 1, seat + 7) for seat in range(1, 7)},
        leds_on_expander=True,
    ),
    # kit/boards draws and routes the base board from this. GPA7 and GPB7 must not be inputs.
    "kit": Layout(
        {1: (4, 17, 18), 2: (27, 22, 23), 3: (24, 10, 9), 4: (25, 11, 8), 5: (7, 5, 6), 6: (19, 16, 26)},
        {1: (12, 13), 2: (10, 11), 3: (8, 9), 4: (5, 4), 5: (3, 2), 6: (1, 0)},
        leds_on_expander=True,
        sockets=Sockets(
            bus=8,
            bus_pins=(20, 21),
            address=0x21,
            plugged={1: 13, 2: 11, 3: 9, 4: 14, 5: 3, 6: 1},
            overloaded={1: 12, 2: 10, 3: 8, 4: 4, 5: 2, 6: 0},
            select=(5, 6, 7),
            reset=15,
        ),
    ),
}
BY_HAND: Mapping[str, Layout] = {name: each for name, each in LAYOUTS.items() if not each.sockets}

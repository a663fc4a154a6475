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

# By BCM number, from GPIO 0.
_PHYSICAL = (
    *(27, 28, 3, 5, 7, 29, 31, 26, 24, 21, 19, 23, 32, 33),
    *(8, 10, 36, 11, 12, 35, 38, 40, 15, 16, 18, 22, 37, 13),
)


class Layout(Struct, frozen=True):
    buttons: Mapping[int, tuple[int, ...]]  # by seat, in the order of BUTTONS
    leds: Mapping[int, tuple[int, ...]]  # by seat, in the order of COLOURS
    #: Then `leds` are pins of the MCP23017: 0-7 are GPA0-7, and 8-15 are GPB0-7.
    leds_on_expander: bool = False
    buzzer: int = BUZZER_PIN
    servo: int | None = SERVO_PIN
    reset: int | None = None  # the multiplexer's

    def button(self, seat: int, button: Button) -> int:
        return self.buttons[seat][BUTTONS.index(button)]

    def led(self, seat: int, colour: Colour) -> int:
        return self.leds[seat][COLOURS.index(colour)]

    def led_wire(self, seat: int, colour: Colour) -> str:
        pin = self.led(seat, colour)
        return f"GP{'AB'[pin // 8]}{pin % 8} of the MCP23017" if self.leds_on_expander else header_pin(pin)

    def jobs(self) -> Iterator[tuple[str, str]]:
        """Each wire that is in use, and what for."""
        yield from ((header_pin(pin), "I2C") for pin in I2C_PINS)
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


def header_pin(pin: int) -> str:
    return f"GPIO {pin} (pin {_PHYSICAL[pin]})"


_FOUR_SEATS = {1: (4, 17, 27), 2: (5, 24, 25), 3: (6, 7, 8), 4: (18, 19, 26)}

LAYOUTS: Mapping[str, Layout] = {
    "direct": Layout(_FOUR_SEATS, {1: (22, 23), 2: (9, 10), 3: (11, 16), 4: (20, 21)}),
    "expander": Layout(
        {**_FOUR_SEATS, 5: (22, 23, 9), 6: (10, 11, 16)},
        {seat: (seat - 1, seat + 7) for seat in range(1, 7)},
        leds_on_expander=True,
    ),
}

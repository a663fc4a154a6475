"""Which part is on which pin or address. Pins are BCM numbers."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

Button = Literal["next", "ok", "liar"]
Colour = Literal["green", "red"]

BUTTONS: tuple[Button, ...] = ("next", "ok", "liar")
COLOURS: tuple[Colour, ...] = ("green", "red")

SERVO_PIN = 12
BUZZER_PIN = 13

EXPANDER_ADDRESS = 0x20
SCREEN_ADDRESS = 0x3C
MULTIPLEXER_ADDRESS = 0x70


@dataclass(frozen=True)
class Layout:
    buttons: Mapping[int, tuple[int, int, int]]  # by seat, in the order of BUTTONS
    leds: Mapping[int, tuple[int, int]]  # by seat, in the order of COLOURS
    #: Then `leds` are pins of the MCP23017: 0-7 are GPA0-7, and 8-15 are GPB0-7.
    leds_on_expander: bool = False


_FOUR_SEATS = {1: (4, 17, 27), 2: (5, 24, 25), 3: (6, 7, 8), 4: (18, 19, 26)}

LAYOUTS: Mapping[str, Layout] = {
    "direct": Layout(_FOUR_SEATS, {1: (22, 23), 2: (9, 10), 3: (11, 16), 4: (20, 21)}),
    "expander": Layout(
        {**_FOUR_SEATS, 5: (22, 23, 9), 6: (10, 11, 16)},
        {seat: (seat - 1, seat + 7) for seat in range(1, 7)},
        leds_on_expander=True,
    ),
}

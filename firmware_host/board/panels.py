"""All on the Pi's own pins that needs no PWM: the seats' buttons and LEDs, and the multiplexer's RESET."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial

from hardware.layout import BUTTONS, Button, Layout
from hardware.multiplexer import ResetLine
from hardware.pins import OutputPin, Pins, PushButton


class Panels:
    def __init__(self, pins: Pins, layout: Layout, on_edge: Callable[[int, Button, bool], None]) -> None:
        """Raises PartError."""
        self._buttons: dict[tuple[int, Button], PushButton] = {}
        self._leds: dict[int, OutputPin] = {}
        self.reset: Callable[[], None] | None = None
        with ExitStack() as parts:
            for seat in layout.buttons:
                for button in BUTTONS:
                    opened = pins.button(layout.button(seat, button), partial(on_edge, seat, button))
                    self._buttons[seat, button] = parts.enter_context(closing(opened))
                for pin in () if layout.leds_on_expander else layout.leds[seat]:
                    self._leds[pin] = parts.enter_context(closing(pins.output(pin)))
                    parts.callback(self.light, pin, False)
            if layout.reset is not None:
                self.reset = parts.enter_context(closing(ResetLine(pins, layout.reset))).pulse
            self.close = parts.pop_all().close

    @property
    def buttons_down(self) -> list[tuple[int, Button]]:
        return [which for which, button in self._buttons.items() if button.is_active]

    def light(self, pin: int, on: bool) -> None:
        self._leds[pin].value = on

"""Buttons and LEDs on the Pi's own pins."""

from collections.abc import Callable

from gpiozero import DigitalInputDevice, DigitalOutputDevice, Factory

from hardware.claim import claiming

DEBOUNCE = 0.015


class PushButton:
    """Wired to ground. gpiozero's own Button would add a thread that wakes ten times a second."""

    def __init__(self, pins: Factory, pin: int, on_change: Callable[[bool], None]) -> None:
        """`on_change` must only queue its news: an exception in it would end every button's callbacks."""
        with claiming(pin):
            self._input = DigitalInputDevice(pin, pull_up=True, bounce_time=DEBOUNCE, pin_factory=pins)
        self._input.when_activated = lambda: on_change(True)
        self._input.when_deactivated = lambda: on_change(False)

    @property
    def is_down(self) -> bool:
        return bool(self._input.is_active)

    def close(self) -> None:
        self._input.close()


class Led:
    def __init__(self, pins: Factory, pin: int) -> None:
        with claiming(pin):
            self._output = DigitalOutputDevice(pin, pin_factory=pins)

    def light(self, on: bool) -> None:
        self._output.value = on

    def close(self) -> None:
        self._output.off()
        self._output.close()

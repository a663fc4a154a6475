"""The pins through gpiozero, on lgpio, RPi.GPIO or its mock pins. It is slow to load."""

from collections.abc import Callable
from typing import Any

from gpiozero import DigitalInputDevice, DigitalOutputDevice, Factory, PWMOutputDevice

from hardware.pins import DEBOUNCE, claiming


class GpiozeroPins:
    def __init__(self, factory: Factory) -> None:
        self._factory = factory

    def button(self, pin: int, on_change: Callable[[bool], None]) -> Any:
        """gpiozero's own Button would add a thread that wakes ten times a second."""
        with claiming(pin):
            button = DigitalInputDevice(pin, pull_up=True, bounce_time=DEBOUNCE, pin_factory=self._factory)
        button.when_activated = lambda: on_change(True)
        button.when_deactivated = lambda: on_change(False)
        return button

    def output(self, pin: int, high: bool = False) -> Any:
        with claiming(pin):
            return DigitalOutputDevice(pin, initial_value=high, pin_factory=self._factory)

    def software_pwm(self, pin: int, hertz: int) -> Any:
        with claiming(pin):
            return PWMOutputDevice(pin, frequency=hertz, pin_factory=self._factory)

"""What the table needs of the header's pins, whichever library drives them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Protocol

from hardware import PartError
from hardware.layout import header_pin

DEBOUNCE = 0.015


class PushButton(Protocol):
    """Wired to ground."""

    @property
    def is_active(self) -> bool:
        """Whether it is down."""

    def close(self) -> None: ...


class OutputPin(Protocol):
    value: float

    def close(self) -> None:
        """Leaves the pin as an input, which drives nothing."""


class PwmPin(OutputPin, Protocol):
    """Its value is the duty, from 0 to 1."""

    frequency: int | None  # None stops the PWM


class Pins(Protocol):
    """Each method raises PartError."""

    def button(self, pin: int, on_change: Callable[[bool], None]) -> PushButton:
        """`on_change` must only queue its news: an exception in it would end every button's callbacks."""

    def output(self, pin: int, high: bool = False) -> OutputPin: ...

    def software_pwm(self, pin: int, hertz: int) -> PwmPin: ...


@contextmanager
def claiming(pin: int) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # each library has errors of its own
        raise PartError(
            f"{header_pin(pin)} cannot be claimed ({error}). Stop any other program that uses it. "
            "`liars-table doctor system` names a line of config.txt that takes it."
        ) from None

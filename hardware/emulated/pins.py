"""The 40-pin header, on gpiozero's mock pins."""

from collections import deque
from collections.abc import Callable

from gpiozero.pins.mock import MockFactory, MockPWMPin


class _Pin(MockPWMPin):  # type: ignore[misc]
    when_driven_low: Callable[[], None] | None = None

    def _set_state(self, value: float) -> None:
        super()._set_state(value)
        if self.when_driven_low and not value:
            self.when_driven_low()

    def clear_states(self) -> None:
        """A mock pin keeps every state that it has had, which would grow all night."""
        super().clear_states()
        self.states: deque[object] = deque(maxlen=1)


class EmulatedPins:
    def __init__(self) -> None:
        self.factory = MockFactory(revision="a02082", pin_class=_Pin)

    def ground(self, pin: int, closed: bool) -> None:
        """Closes or opens a switch between a pulled-up pin and ground."""
        mock = self.factory.pin(pin)
        (mock.drive_low if closed else mock.drive_high)()

    def when_driven_low(self, pin: int, action: Callable[[], None]) -> None:
        self.factory.pin(pin).when_driven_low = action

    def drives_high(self, pin: int) -> bool:
        mock = self.factory.pin(pin)
        return bool(mock.function == "output" and mock.state)

    def tone(self, pin: int) -> int:
        """In hertz, or 0 for silence."""
        return int(self.factory.pin(pin).frequency or 0) if self.drives_high(pin) else 0

"""The pins through the kernel's own gpiod. The kernel debounces, so nothing polls."""

import select
import threading
from collections.abc import Callable
from datetime import timedelta

from gpiod import Chip, EdgeEvent, LineRequest, LineSettings
from gpiod.line import Bias, Direction, Edge, Value

from hardware.pins import DEBOUNCE, Pins, PwmPin, claiming

_CONSUMER = "liars-table"  # as `gpioinfo` shows it
_FLOATING = LineSettings(Direction.INPUT, bias=Bias.DISABLED)
_PULLED_UP = LineSettings(Direction.INPUT, bias=Bias.PULL_UP)
# Both at once: older kernels make no queue for the edges of a line that was debounced beforehand.
_WATCHED = LineSettings(Direction.INPUT, Edge.BOTH, Bias.PULL_UP, debounce_period=timedelta(seconds=DEBOUNCE))


class GpiodPins:
    def __init__(self, device: str, with_pwm: Callable[[], Pins]) -> None:
        """gpiod has no PWM, so that is left to other pins, which are opened if it is wanted."""
        self._chip, self._with_pwm = Chip(device), with_pwm
        self._buttons: dict[int, _Button] = {}  # by file descriptor
        self._changing = threading.Lock()  # so that no line is released while its edges are read
        self._lines = select.epoll()
        threading.Thread(target=self._tell_of_edges, name="buttons", daemon=True).start()

    def button(self, pin: int, on_change: Callable[[bool], None]) -> "_Button":
        with claiming(pin), self._changing:
            # The pull-up goes first, or the debouncer could begin from a wire that is still low.
            line = self._chip.request_lines({pin: _PULLED_UP}, _CONSUMER)
            line.reconfigure_lines({pin: _WATCHED})
            button = self._buttons[line.fd] = _Button(line, pin, on_change, lambda: self._release(line))
            self._lines.register(line.fd, select.EPOLLIN)
        return button

    def output(self, pin: int, high: bool = False) -> "_Output":
        settings = LineSettings(Direction.OUTPUT, output_value=Value(high))
        with claiming(pin):
            return _Output(self._chip.request_lines({pin: settings}, _CONSUMER), pin)

    def software_pwm(self, pin: int, hertz: int) -> PwmPin:
        return self._with_pwm().software_pwm(pin, hertz)

    def _release(self, line: LineRequest) -> None:
        with self._changing:
            self._lines.unregister(line.fd)
            del self._buttons[line.fd]
            line.release()

    def _tell_of_edges(self) -> None:
        while True:
            self._lines.poll()
            with self._changing:
                ready = (self._buttons[fd] for fd, _ in self._lines.poll(0))
                edges = [(edge, button) for button in ready for edge in button.line.read_edge_events()]
                # Who pressed first matters, and each line has a queue of its own.
                for edge, button in sorted(edges, key=lambda each: each[0].timestamp_ns):
                    button.tell_of(edge)


class _Button:
    def __init__(
        self, line: LineRequest, pin: int, on_change: Callable[[bool], None], close: Callable[[], None]
    ) -> None:
        self.line, self._on_change, self.close = line, on_change, close
        self.is_active = line.get_value(pin) is Value.INACTIVE

    def tell_of(self, edge: EdgeEvent) -> None:
        if (down := edge.event_type is edge.Type.FALLING_EDGE) != self.is_active:
            self.is_active = down
            self._on_change(down)


class _Output:
    def __init__(self, line: LineRequest, pin: int) -> None:
        self._line, self._pin = line, pin

    @property
    def value(self) -> float:
        return self._line.get_value(self._pin) is Value.ACTIVE

    @value.setter
    def value(self, high: float) -> None:
        self._line.set_value(self._pin, Value(bool(high)))

    def close(self) -> None:
        self._line.reconfigure_lines({self._pin: _FLOATING})  # some kernels leave a released output driving
        self._line.release()

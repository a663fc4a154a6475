"""A pin factory for gpiozero on the kernel's own gpiod, with no PWM. The kernel debounces: nothing polls."""

import select
import threading
from datetime import timedelta

import gpiod
from gpiod.line import Bias, Direction, Edge, Value
from gpiozero import PinInfo
from gpiozero.pins.local import LocalPiFactory, LocalPiPin

_CONSUMER = "liars-table"  # as `gpioinfo` shows it
_BIASES = {"up": Bias.PULL_UP, "down": Bias.PULL_DOWN, "floating": Bias.DISABLED}
_EDGES = {"both": Edge.BOTH, "rising": Edge.RISING, "falling": Edge.FALLING}


class GpiodFactory(LocalPiFactory):  # type: ignore[misc]
    def __init__(self, chip: gpiod.Chip) -> None:
        super().__init__()
        self.chip, self.pin_class = chip, GpiodPin
        self._watched: dict[int, GpiodPin] = {}
        self._changing = threading.RLock()  # so that no line is released while its edges are read
        self._lines = select.epoll()
        threading.Thread(target=self._tell_of_edges, name="buttons", daemon=True).start()

    def watch(self, pin: "GpiodPin") -> None:
        with self._changing:
            self._watched[pin.line.fd] = pin
            self._lines.register(pin.line.fd, select.EPOLLIN)

    def forget(self, pin: "GpiodPin") -> None:
        with self._changing:
            self._lines.unregister(pin.line.fd)
            del self._watched[pin.line.fd]

    def _tell_of_edges(self) -> None:
        while True:
            self._lines.poll()
            with self._changing:
                ready = (self._watched[fd] for fd, _ in self._lines.poll(0))
                edges = [(edge, pin) for pin in ready for edge in pin.line.read_edge_events()]
                # Who pressed first matters, and each line has a queue of its own.
                for edge, pin in sorted(edges, key=lambda each: each[0].timestamp_ns):
                    pin.tell_of(edge)


class GpiodPin(LocalPiPin):  # type: ignore[misc]
    def __init__(self, factory: GpiodFactory, info: PinInfo) -> None:
        super().__init__(factory, info)
        self._request: gpiod.LineRequest | None = None
        self._function, self._pull, self._edges = "input", "floating", "both"
        self._bounce: float | None = None
        self._high = self._detecting = False

    @property
    def line(self) -> gpiod.LineRequest:
        """It is claimed when it is first used, and again after `close`."""
        if self._request is None:
            self._request = self.factory.chip.request_lines({self._number: self._settings()}, _CONSUMER)
        return self._request

    def close(self) -> None:
        self.when_changed = None
        if self._request is not None:
            self._set_function("input")  # some kernels leave a released output driving
            self._request.release()
        self._request = None

    def output_with_state(self, state: bool) -> None:
        self._high = bool(state)
        self._set_function("output")

    def tell_of(self, edge: gpiod.EdgeEvent) -> None:
        self._call_when_changed(edge.timestamp_ns / 1e9, edge.event_type is edge.Type.RISING_EDGE)

    def _get_function(self) -> str:
        return self._function

    def _set_function(self, value: str) -> None:
        self._function = value
        self._configure()

    def _get_state(self) -> bool:
        return self.line.get_value(self._number) is Value.ACTIVE

    def _set_state(self, value: bool) -> None:
        self._high = bool(value)
        self.line.set_value(self._number, Value(self._high))

    def _get_pull(self) -> str:
        return self._pull

    def _set_pull(self, value: str) -> None:
        self._pull = value
        self._configure()

    def _get_bounce(self) -> float | None:
        return self._bounce

    def _set_bounce(self, value: float | None) -> None:
        self._bounce = value
        if self._detecting:
            self._configure()

    def _get_edges(self) -> str:
        return self._edges

    def _set_edges(self, value: str) -> None:
        self._edges = value
        if self._detecting:
            self._configure()

    def _enable_event_detect(self) -> None:
        self._detecting = True
        self._configure()
        self.factory.watch(self)

    def _disable_event_detect(self) -> None:
        self.factory.forget(self)
        self._detecting = False
        self._configure()

    def _configure(self) -> None:
        if self._request is None:
            _ = self.line
        else:
            self._request.reconfigure_lines({self._number: self._settings()})

    def _settings(self) -> gpiod.LineSettings:
        if self._function == "output":
            return gpiod.LineSettings(Direction.OUTPUT, output_value=Value(self._high))
        settings = gpiod.LineSettings(Direction.INPUT, bias=_BIASES[self._pull])
        # Both at once: older kernels make no queue for the edges of a line that was debounced beforehand.
        if self._detecting:
            settings.edge_detection = _EDGES[self._edges]
            settings.debounce_period = timedelta(seconds=self._bounce or 0)
        return settings

"""The table's parts other than its readers, driven over whichever wires they are given."""

import logging
import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from functools import partial
from itertools import chain, repeat
from typing import Any

from firmware_host.board.bus_health import BusHealth
from firmware_host.board.late import LatePart
from firmware_host.board.panels import Panels
from firmware_host.board.wires import Wires
from firmware_host.config import Config
from firmware_host.model.cues import HAMMER_TRAVEL
from firmware_host.model.inputs import STUCK_AFTER, Edge, Input, PartsHealth, Shown
from hardware.expander import Expander
from hardware.i2c import BusThread
from hardware.layout import Button, Colour
from hardware.multiplexer import Multiplexer
from hardware.oled import Frame, Oled
from hardware.pwm import UDEV_WAIT

log = logging.getLogger(__name__)

_CLOSING_TIME = 1.5  # a bus can hang
# Seconds between tries for a part that is late: often while the Pi boots, and then seldom.
_SOON, _TRIES_SOON, _SELDOM = 0.5, 120, 5.0


class Board:
    def __init__(
        self,
        config: Config,
        wires: Wires,
        pulses: Mapping[str, int],
        post: Callable[[Input], None],
        clock: Callable[[], float],
    ) -> None:
        """`post` is called from the parts' threads."""
        self._pulses, self._post, self._clock, self._layout = pulses, post, clock, config.wiring
        #: Whether the referee hears when a picture is on its screen. It makes sense only in real time.
        self.reports_pictures = False
        self._servo_has_pulses = False
        self._tries_at, self._pauses = clock() + _SOON, chain(repeat(_SOON, _TRIES_SOON), repeat(_SELDOM))
        self._lit: dict[int, bool] = {}
        self._panels = LatePart(
            "the buttons and lights", lambda _: Panels(wires.pins(), self._layout, self._on_edge), vital=True
        )
        self.buzzer = LatePart("the buzzer", partial(wires.buzzer, config))
        self.servo = LatePart("the revolver", partial(wires.servo, config))
        self._late: list[LatePart[Any]] = [] if config.board == "none" else [self._panels, self.buzzer]
        self._late += [self.servo] if config.has_a_servo else []

        self._multiplexer = Multiplexer(wires.bus)
        self._bus_health = BusHealth(self._multiplexer, lambda: post(self.health))
        self._screens = {
            number: Oled(self._multiplexer, number - 1, seat.controller, f"the screen of seat {number}")
            for number, seat in config.screens.items()
        }
        self._expander = Expander(wires.bus) if self._layout.leds_on_expander else None
        # Parts close in the reverse of this order: the servo first, and the pins last, for the bus's RESET.
        with ExitStack() as parts:
            parts.callback(self._panels.use, lambda panels: panels.close())
            self.bus = BusThread(
                filter(None, (*self._screens.values(), self._expander)), self._bus_health.hear
            )
            parts.callback(self.bus.close, _CLOSING_TIME)
            if self._expander:
                self.bus.refresh(self._expander)
            parts.callback(self.buzzer.use, lambda buzzer: buzzer.close())
            parts.callback(self._park_servo)
            self._open_late_parts(UDEV_WAIT)
            self.close = parts.pop_all().close

    @property
    def awaited(self) -> list[str]:
        """The parts that could not be opened yet."""
        return [part.name for part in self._late if part.driver is None]

    @property
    def working(self) -> list[str]:
        return [part.name for part in self._late if part.driver is not None]

    @property
    def troubles(self) -> list[str]:
        """Without the readers', which the referee knows."""
        return list(self.advice)

    @property
    def advice(self) -> dict[str, str]:
        """Each trouble, with its cause and the next step."""
        late = {f"waiting for {part.name}": part.trouble or "" for part in self._late if part.driver is None}
        return late | self._bus_health.advice

    @property
    def health(self) -> PartsHealth:
        shorted = frozenset(channel + 1 for channel in self._multiplexer.shorted)
        return PartsHealth(self._panels.name not in self.awaited, shorted, self._multiplexer.held)

    def news_of_the_panels(self) -> list[Input]:
        """A button that is down when it is first seen is taken to be stuck."""
        down = self._panels.driver.buttons_down if self._panels.driver else []
        return [self.health, *(Edge(*which, down=True, at=self._clock() - STUCK_AFTER) for which in down)]

    @property
    def wake_at(self) -> float | None:
        return self._tries_at if self.awaited else None

    def take_up_late_parts(self) -> None:
        """Raises PartError if the pins have a fault that waiting will not cure."""
        if self.wake_at is not None and self._clock() >= self.wake_at:
            self._tries_at = self._clock() + next(self._pauses)
            for news in self.news_of_the_panels() if self._open_late_parts(patience=0) else ():
                self._post(news)

    def show(self, seat: int, draw: Callable[[], Frame], dim: bool, first: bool) -> None:
        asked_at = self._clock()

        def on_shown() -> None:
            self._post(Shown(seat, asked_at, self._clock()))

        if screen := self._screens.get(seat):
            screen.show(draw, dim, on_shown if self.reports_pictures else None)
            self.bus.refresh(screen, first=first)

    def light(self, seat: int, colour: Colour, on: bool) -> None:
        if seat not in self._layout.leds:
            return
        pin = self._layout.led(seat, colour)
        if self._expander:
            self._expander.set_pin(pin, on)
            self.bus.refresh(self._expander, first=True)
        else:
            self._lit[pin] = on
            self._panels.use(lambda panels: panels.light(pin, on))

    def move_hammer(self, position: str) -> None:
        self._servo_has_pulses = True
        self.servo.use(lambda servo: servo.move(self._pulses[position]))

    def relax_servo(self) -> None:
        self._servo_has_pulses = False
        self.servo.use(lambda servo: servo.relax())

    def _open_late_parts(self, patience: float) -> bool:
        """Says whether this try opened the panels."""
        panels_came = self._panels in [part for part in self._late if part.try_to_open(patience)]
        if panels_came and (panels := self._panels.driver):
            self._multiplexer.reset = panels.reset
            for pin, on in self._lit.items():
                panels.light(pin, on)
        return panels_came

    def _park_servo(self) -> None:
        if self.servo.driver and self._servo_has_pulses:
            self.move_hammer("rest")
            time.sleep(2 * HAMMER_TRAVEL)
        self.servo.use(lambda servo: servo.close())

    def _on_edge(self, seat: int, button: Button, down: bool) -> None:
        self._post(Edge(seat, button, down, self._clock()))

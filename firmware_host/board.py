"""The table's parts, driven over whichever wires they are given."""

import logging
import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack, closing
from functools import partial

from firmware_host.config import Config
from firmware_host.readers import Readers
from firmware_host.referee.cues import HAMMER_TRAVEL
from firmware_host.referee.inputs import Edge, Input, PadHealth
from firmware_host.referee.view import View
from firmware_host.show.oled import draw
from firmware_host.wires import Wires
from hardware import PartError
from hardware.expander import Expander
from hardware.i2c import BusThread, Part
from hardware.layout import BUTTONS, Button, Colour
from hardware.oled import Oled
from hardware.panel import Buzzer, Led, PushButton
from hardware.servo import Servo

log = logging.getLogger(__name__)

_CLOSING_TIME = 1.5  # a bus can hang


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
        self._pulses, self._post, self._clock = pulses, post, clock
        self._layout, pins = config.wiring, wires.pins()
        self._servo_has_pulses = False
        self._lost_pads: set[int] = set()
        # Parts close in the reverse of this order, so the servo stops first, and the bus last.
        with ExitStack() as parts:
            self._screens = {
                number: Oled(wires.bus, number - 1, seat.controller, f"the screen of seat {number}")
                for number, seat in config.seats.items()
                if seat.screen
            }
            self._expander = Expander(wires.bus) if self._layout.leds_on_expander else None
            self.bus = BusThread(filter(None, (*self._screens.values(), self._expander)), _log_bus_health)
            parts.callback(self.bus.close, _CLOSING_TIME)
            if self._expander:
                self.bus.refresh(self._expander)
            self.readers = parts.enter_context(closing(Readers(self._on_reader_news, clock)))

            self._buttons: dict[tuple[int, Button], PushButton] = {}
            self._leds: dict[int, Led] = {}
            for seat in config.seats:
                for button in BUTTONS:
                    pin = self._layout.button(seat, button)
                    self._buttons[seat, button] = PushButton(pins, pin, partial(self._on_edge, seat, button))
                    parts.callback(self._buttons[seat, button].close)
                for pin in () if self._expander else self._layout.leds[seat]:
                    self._leds[pin] = parts.enter_context(closing(Led(pins, pin)))
            self.buzzer = parts.enter_context(closing(Buzzer(pins, self._layout.buzzer)))
            self._servo = _open_servo(config, wires) if config.servo else None
            parts.callback(self._park_servo)
            self.close = parts.pop_all().close

    @property
    def buttons_down(self) -> list[tuple[int, Button]]:
        return [which for which, button in self._buttons.items() if button.is_down]

    def show(self, view: View) -> None:
        if screen := self._screens.get(view.me.seat):
            screen.show(partial(draw, view), dim=view.brightness != "full")
            self.bus.refresh(screen, first=view.green != "off")

    def light(self, seat: int, colour: Colour, on: bool) -> None:
        pin = self._layout.led(seat, colour)
        if self._expander:
            self._expander.set_pin(pin, on)
            self.bus.refresh(self._expander, first=True)
        else:
            self._leds[pin].light(on)

    def move_hammer(self, position: str) -> None:
        self._servo_has_pulses = True
        self._use_servo(lambda servo: servo.move(self._pulses[position]))

    def relax_servo(self) -> None:
        self._servo_has_pulses = False
        self._use_servo(lambda servo: servo.relax())

    def _use_servo(self, use: Callable[[Servo], None]) -> None:
        try:
            if self._servo:
                use(self._servo)
        except PartError as error:
            log.warning("The revolver did not move: %s", error)

    def _park_servo(self) -> None:
        if self._servo and self._servo_has_pulses:
            self.move_hammer("rest")
            time.sleep(2 * HAMMER_TRAVEL)
        self.relax_servo()

    def _on_reader_news(self, news: Input) -> None:
        if isinstance(news, PadHealth) and news.trouble:
            log.warning(
                "The reader of seat %d is down: %s The table keeps trying it.", news.pad, news.trouble
            )
            self._lost_pads.add(news.pad)
        elif isinstance(news, PadHealth) and news.pad in self._lost_pads:
            log.info("The reader of seat %d is back.", news.pad)
            self._lost_pads.remove(news.pad)
        self._post(news)

    def _on_edge(self, seat: int, button: Button, down: bool) -> None:
        self._post(Edge(seat, button, down, self._clock()))


def _open_servo(config: Config, wires: Wires) -> Servo | None:
    try:
        return wires.servo(config)
    except PartError as error:
        log.warning("Playing without the revolver: %s", error)
        return None


def _log_bus_health(part: Part, working: bool) -> None:
    if working:
        log.info("Found %s again.", part.name)
    else:
        log.warning("No answer from %s. %s `liars-table doctor` can say more.", part.name, part.advice)

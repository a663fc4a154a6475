"""Plays the referee's cues on the board. What takes time (a tune, a blink) is stepped, never slept."""

from collections.abc import Callable, Hashable, Iterator
from itertools import chain, cycle, repeat
from operator import methodcaller

from firmware_host.board import Board
from firmware_host.referee.cues import HAMMER_TRAVEL, Hammer, Show, Sound, Strike, Tune
from firmware_host.referee.view import Light
from firmware_host.show.tunes import TUNES
from hardware.layout import COLOURS, Colour
from hardware.pwm import LAST_PULSE

_BLINK = 0.35
_BRIEF = 0.02  # seconds. The next tune waits for one as short as the click, which would not be heard at all
_HAMMER_STAYS_DOWN = 0.8
# Seconds between tries for a part that is late: often while the Pi boots, and then seldom.
_SOON, _TRIES_SOON, _SELDOM = 0.5, 120, 5.0

#: Does a step, then yields the seconds until its next.
Track = Iterator[float]


class Outputs:
    def __init__(self, board: Board, clock: Callable[[], float]) -> None:
        self._board, self._clock = board, clock
        self._lights: dict[tuple[int, Colour], Light] = {}
        self._tracks: dict[Hashable, tuple[float, Track]] = {}
        self._tune_is_brief = False
        self._step("servo", self._come_to_rest())
        self._step("late parts", self._wait_for_late_parts())

    @property
    def wake_at(self) -> float | None:
        return min((at for at, _ in self._tracks.values()), default=None)

    def play(self, cue: Show | Sound | Strike) -> None:
        match cue:
            case Show(view):
                self._board.show(view)
                for colour, light in zip(COLOURS, (view.green, view.red), strict=True):
                    led = (view.me.seat, colour)
                    if self._lights.get(led, "off") != light:
                        self._lights[led] = light
                        self._step(led, self._shine(*led, light))
            case Sound(tune) if self._tune_is_brief and "buzzer" in self._tracks:
                at, track = self._tracks["buzzer"]
                self._tracks["buzzer"] = (at, chain(track, self._sound(tune)))
            case Sound(tune):
                self._step("buzzer", self._sound(tune))
            case Strike(hammer):
                self._step("servo", self._strike(hammer))

    def catch_up(self) -> None:
        now = self._clock()
        for part in list(self._tracks):
            at, track = self._tracks[part]
            if at <= now:
                self._step(part, track)

    def _step(self, part: Hashable, track: Track) -> None:
        """A part has one track at a time, so a new one cuts the last short."""
        self._tracks.pop(part, None)
        if (seconds := next(track, None)) is not None:
            # From now, and not from when it was due: a note that began late still gets its length.
            self._tracks[part] = (self._clock() + seconds, track)

    def _shine(self, seat: int, colour: Colour, light: Light) -> Track:
        for on in cycle((light != "off", False)):
            self._board.light(seat, colour, on)
            if light != "blinking":
                return
            yield _BLINK

    def _sound(self, tune: Tune) -> Track:
        buzzer = self._board.buzzer
        self._tune_is_brief = sum(seconds for _, seconds in TUNES[tune]) <= _BRIEF
        lead_in = [(0, buzzer.driver.lead_in)] if buzzer.driver and buzzer.driver.lead_in else []
        for hertz, seconds in (*lead_in, *TUNES[tune]):
            buzzer.use(methodcaller("tone", hertz))
            yield seconds
        buzzer.use(lambda driver: driver.stop())

    def _strike(self, hammer: Hammer) -> Track:
        self._board.move_hammer(hammer)
        # A cocked hammer is held against its spring until the strike.
        if hammer != "cock":
            yield _HAMMER_STAYS_DOWN
            yield from self._come_to_rest()

    def _come_to_rest(self) -> Track:
        self._board.move_hammer("rest")
        yield 2 * HAMMER_TRAVEL
        self._board.relax_servo()
        yield LAST_PULSE
        self._board.servo.use(lambda servo: servo.switch_off())

    def _wait_for_late_parts(self) -> Track:
        for pause in chain(repeat(_SOON, _TRIES_SOON), repeat(_SELDOM)):
            if not self._board.awaited:
                return
            yield pause
            servo = self._board.servo.driver
            self._board.take_up_late_parts()
            if self._board.servo.driver is not servo:
                self._step("servo", self._come_to_rest())

"""Plays the referee's cues on the board. What takes time (a tune, a blink) is stepped, never slept."""

from collections.abc import Hashable, Iterator
from itertools import cycle

from firmware_host.board import Board
from firmware_host.referee.cues import HAMMER_TRAVEL, Hammer, Show, Sound, Strike, Tune
from firmware_host.referee.view import Light
from firmware_host.show.tunes import TUNES
from hardware.layout import COLOURS, Colour

_BLINK = 0.35
_HAMMER_STAYS_DOWN = 0.8

#: Does a step, then yields the seconds until its next.
Track = Iterator[float]


class Outputs:
    def __init__(self, board: Board, now: float) -> None:
        self._board = board
        self._lights: dict[tuple[int, Colour], Light] = {}
        self._tracks: dict[Hashable, tuple[float, Track]] = {}
        self._step("servo", self._come_to_rest(), now)

    @property
    def wake_at(self) -> float | None:
        return min((at for at, _ in self._tracks.values()), default=None)

    def play(self, cue: Show | Sound | Strike, now: float) -> None:
        match cue:
            case Show(view):
                self._board.show(view)
                for colour, light in zip(COLOURS, (view.green, view.red), strict=True):
                    led = (view.me.seat, colour)
                    if self._lights.get(led, "off") != light:
                        self._lights[led] = light
                        self._step(led, self._shine(*led, light), now)
            case Sound(tune):
                self._step("buzzer", self._sound(tune), now)
            case Strike(hammer):
                self._step("servo", self._strike(hammer), now)

    def catch_up(self, now: float) -> None:
        for part, (at, track) in list(self._tracks.items()):
            if at <= now:
                self._step(part, track, now)

    def _step(self, part: Hashable, track: Track, now: float) -> None:
        """A part has one track at a time, so a new one cuts the last short."""
        self._tracks.pop(part, None)
        if (seconds := next(track, None)) is not None:
            self._tracks[part] = (now + seconds, track)

    def _shine(self, seat: int, colour: Colour, light: Light) -> Track:
        for on in cycle((light != "off", False)):
            self._board.light(seat, colour, on)
            if light != "blinking":
                return
            yield _BLINK

    def _sound(self, tune: Tune) -> Track:
        for hertz, seconds in TUNES[tune]:
            self._board.buzzer.tone(hertz)
            yield seconds
        self._board.buzzer.tone(0)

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

"""Plays the referee's cues on the board. What takes time (a tune, a blink) is stepped, never slept."""

import logging
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import cache, lru_cache, partial
from itertools import chain, cycle
from operator import methodcaller

from firmware_host.board.board import Board
from firmware_host.languages import ENGLISH, language
from firmware_host.model.cues import BANG_TIME, HAMMER_TRAVEL, Cue, Display, Hammer, Sound, Strike, Tune
from firmware_host.model.view import AnyCode, Light, View
from firmware_host.outputs.output import Output
from firmware_host.outputs.tunes import TUNES
from firmware_host.outputs.words import in_language
from hardware.layout import COLOURS, Colour
from hardware.oled import Frame
from hardware.pwm import LAST_PULSE

_BLINK = 0.35
_BRIEF = 0.02  # seconds. The next tune waits for one as short as the click, which would not be heard at all
_STAYS_AT = {"click": 0.8, "bang": HAMMER_TRAVEL + BANG_TIME}  # seconds, before the servo goes back to rest
#: Does a step, then yields the seconds until its next.
Track = Iterator[float]

log = logging.getLogger(__name__)


class _Stepped(Output):
    def __init__(self, board: Board, clock: Callable[[], float]) -> None:
        self._board, self._clock = board, clock
        self._tracks: dict[Hashable, tuple[float, Track]] = {}

    def play(self, cues: Sequence[Cue]) -> None:
        self._take(cues)
        for part, (at, track) in list(self._tracks.items()):
            if at <= self._clock():
                self._step(track, part)
        self.wake_at = min((at for at, _ in self._tracks.values()), default=None)

    def _take(self, cues: Sequence[Cue]) -> None:
        raise NotImplementedError

    def _step(self, track: Track, part: Hashable = None) -> None:
        """A part has one track at a time, so a new one cuts the last short."""
        self._tracks.pop(part, None)
        if (seconds := next(track, None)) is not None:
            # From now, and not from when it was due: a note that began late still gets its length.
            self._tracks[part] = (self._clock() + seconds, track)


class Oleds(Output):
    def __init__(self, board: Board, languages: Mapping[int, str]) -> None:
        self.board, self.languages = board, languages
        # What a QR code holds, or its words, once the pages are served.
        self.contents: Callable[[AnyCode, bool], str] = lambda code, in_words: ""

    def play(self, cues: Sequence[Cue]) -> None:
        for view in (cue.view for cue in cues if isinstance(cue, Display)):
            dim, first = view.brightness != "full", view.green != "off"
            contents = self.contents(view.code, view.in_words) if view.code else ""
            draw = partial(_draw, view, contents, self.languages[view.me.seat])
            self.board.show(view.me.seat, draw, dim, first)


def _draw(view: View, contents: str, code: str) -> Frame:
    """On the bus's thread, so that the table does not wait for Pillow or a catalogue to load."""
    from firmware_host.outputs.oled import draw

    for player in (view.me, *view.others):
        _warn_once(player.name, player.seat)
    return draw(in_language(view, language(_drawable(code))), contents)


@cache
def _drawable(code: str) -> str:
    """English is of more use than a screen full of boxes."""
    from firmware_host.outputs.font_warnings import about_the_language

    if warning := about_the_language(code):
        log.warning("%s", warning)
    return ENGLISH if warning else code


@lru_cache(maxsize=64)
def _warn_once(name: str, seat: int) -> None:
    from firmware_host.outputs.font_warnings import about_the_name

    if warning := about_the_name(name, seat):
        log.warning("%s", warning)


class Lights(_Stepped):
    _lights: Mapping[tuple[int, Colour], Light] = {}

    def _take(self, cues: Sequence[Cue]) -> None:
        for view in (cue.view for cue in cues if isinstance(cue, Display)):
            for colour, light in zip(COLOURS, (view.green, view.red), strict=True):
                if self._lights.get(led := (view.me.seat, colour), "off") != light:
                    self._lights = {**self._lights, led: light}
                    self._step(self._shine(*led, light), led)

    def _shine(self, seat: int, colour: Colour, light: Light) -> Track:
        for on in cycle((light != "off", False)):
            self._board.light(seat, colour, on)
            if light != "blinking":
                return
            yield _BLINK


class Tunes(_Stepped):
    _tune_is_brief = False

    def _take(self, cues: Sequence[Cue]) -> None:
        for tune in (cue.tune for cue in cues if isinstance(cue, Sound)):
            if self._tune_is_brief and self._tracks:
                at, track = self._tracks[None]
                self._tracks[None] = (at, chain(track, self._sound(tune)))
            else:
                self._step(self._sound(tune))

    def _sound(self, tune: Tune) -> Track:
        buzzer = self._board.buzzer
        self._tune_is_brief = sum(seconds for _, seconds in TUNES[tune]) <= _BRIEF
        lead_in = [(0, buzzer.driver.lead_in)] if buzzer.driver and buzzer.driver.lead_in else []
        for hertz, seconds in (*lead_in, *TUNES[tune]):
            buzzer.use(methodcaller("tone", hertz))
            yield seconds
        buzzer.use(lambda driver: driver.stop())


class Revolver(_Stepped):
    _servo: object = None

    def _take(self, cues: Sequence[Cue]) -> None:
        if self._servo is not self._board.servo.driver:  # it has just come
            self._servo = self._board.servo.driver
            self._step(self._come_to_rest())
        for hammer in (cue.hammer for cue in cues if isinstance(cue, Strike)):
            self._step(self._strike(hammer))

    def _strike(self, hammer: Hammer) -> Track:
        self._board.move_hammer(hammer)
        # A cocked hammer is held against its spring until the strike.
        if hammer != "cock":
            yield _STAYS_AT[hammer]
            yield from self._come_to_rest()

    def _come_to_rest(self) -> Track:
        yield self._board.move_hammer("rest")
        self._board.relax_servo()
        yield LAST_PULSE
        self._board.servo.use(lambda servo: servo.switch_off())

"""One seat's fingers. All that they do goes through the emulated buttons and pads, and takes time."""

from collections.abc import Generator, Iterable

from firmware_host.players.hands import keying_in
from firmware_host.referee.answers import Answer
from firmware_host.referee.entries import Tag
from firmware_host.referee.form import Draft, Values
from firmware_host.referee.gestures import HOLD
from firmware_host.referee.inputs import Button
from firmware_host.referee.table import Referee
from firmware_host.simulated_board import SimulatedBoard

#: Does a step, then yields the seconds until its next. It may be closed at any of them.
Doing = Generator[float, None, None]

A_TOUCH = 0.06  # seconds, down and then up: slow enough never to be taken for chatter
_LOOKS_WAITED_FOR = 40


class Fingers:
    def __init__(self, seat: int, board: SimulatedBoard, referee: Referee) -> None:
        self.seat, self._board, self._referee = seat, board, referee

    def push(self, button: Button, down: bool) -> Doing:
        self._board.push(self.seat, button, down)
        yield A_TOUCH

    def press(self, *buttons: Button, held: bool = False) -> Doing:
        try:
            for button in buttons:
                self._board.push(self.seat, button, down=True)
            yield A_TOUCH + (HOLD["ok"] if held else 0)
        finally:
            for button in buttons:
                self._board.push(self.seat, button, down=False)
        yield A_TOUCH

    def tap(self, tags: Iterable[Tag]) -> Doing:
        pad = self._board.pads[self.seat]
        for tag in tags:
            try:
                pad.place(tag.uid)
                for _ in range(_LOOKS_WAITED_FOR):
                    yield 0.05
                    if tag.uid in self.counted or not self.is_asked_for_cards:
                        break
            finally:
                pad.lift(tag.uid)

    def key_in(self, wanted: Values) -> Doing:
        """Works the form on the screen from wherever it stands, and commits it."""
        for button, held in keying_in(self._referee, self.seat, wanted):
            yield from self.press(button, held=held)

    @property
    def counted(self) -> Iterable[str]:
        return self._answer.tags if self._answer else ()

    @property
    def draft(self) -> Draft | None:
        return self._answer.draft if self._answer else None

    @property
    def _answer(self) -> Answer | None:
        return self._referee.play.answers.get(self.seat) if self._referee.play else None

    @property
    def is_asked_for_cards(self) -> bool:
        play = self._referee.evening.in_play
        return bool(play and self.seat in play.listen_to)

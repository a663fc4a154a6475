"""A player with a phone, on Wi-Fi that delays touches, loses them and sends them twice."""

from functools import partial

from evenings.players.player import ClumsyPlayer
from firmware_host.model.inputs import HOLD, Button, Gesture, Touch
from firmware_host.simulation.player import Doing

_LOST, _TWICE = 0.05, 0.05
_USUAL_DELAY, _LONGEST_DELAY = 0.1, 5.0  # seconds


class PlayerByPhone(ClumsyPlayer):
    def press(self, *buttons: Button, seconds: float = 0) -> Doing:
        return self._touch(Gesture(self.seat, buttons[0], held=seconds > HOLD["ok"]))

    def open_menu(self) -> Doing:
        yield from self._touch(Gesture(self.seat, "menu"))
        self.means("an OK that was meant for a menu came after the menu had closed")
        yield 0.3

    def _touch(self, gesture: Gesture) -> Doing:
        if self.table.is_on:
            touch = Touch(self.seat, gesture, self.table.referee.phone(self.seat).seen)
            arrives, luck = (
                partial(self.table.touch, touch, self.table.intents.get(self.seat, "")),
                self.rng.random(),
            )
            if luck < _TWICE and self._faults.are_on:
                self.table.later(self.rng.uniform(0, _LONGEST_DELAY), arrives)
            yield self.rng.expovariate(1 / _USUAL_DELAY)
            if luck < 1 - _LOST or not self._faults.are_on:
                arrives()
        yield 0.15

"""The players of one table, who act one at a time, on a clock that moves only when they wait."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from firmware_host.games import every_card
from firmware_host.model.entries import CardChange
from firmware_host.model.game import TableRules
from firmware_host.model.inputs import Button
from firmware_host.referee import Referee
from firmware_host.simulation.choices import Choices, Reply
from firmware_host.simulation.player import A_GLANCE, Doing, Player
from firmware_host.storage.database import Database
from firmware_host.storage.register import Register

_MOST_STEPS_IN_THE_LOBBY = 30  # for each seat. Just after a menu, LIAR is not taken


class SimulatedPlayers(ABC):
    """A table is reached through emulated wires or without any: the verbs are the same."""

    referee: Referee
    now = 0.0

    @abstractmethod
    def push(self, seat: int, button: Button, down: bool) -> None: ...

    @abstractmethod
    def lay(self, pad: int, uid: str, down: bool) -> None: ...

    @abstractmethod
    def wait(self, seconds: float) -> None: ...

    def player(self, seat: int) -> Player:
        return Player(seat, self, lambda: self.referee)

    def do(self, doing: Doing) -> None:
        for seconds in doing:
            self.wait(seconds)

    def press(self, seat: int, button: Button, seconds: float = 0) -> None:
        self.do(self.player(seat).press(button, seconds=seconds))

    def watch(self, seconds: float = 0) -> None:
        """Lets the table finish what it is doing, and takes in what it then shows."""
        while not self.referee.table().is_settled:
            self.wait(0.05)
        self.wait(max(seconds, A_GLANCE))

    def start(self, game: str, seats: Sequence[int]) -> None:
        """From the lobby: the offer that is on show if it is of that game, or else the first for it."""
        self.watch()
        table = self.referee.table()
        assert table.lobby
        shown = table.lobby.offer
        offer = shown if shown.game.name == game else table.setup.offer(table.setup.games[game])
        for seat in list(table.names) * _MOST_STEPS_IN_THE_LOBBY:
            self.do(self.player(seat).get_ready_for(offer.having(cards=offer.cards or "tagged"), seats))
        self.watch()

    def play_out(self, rng: random.Random, until: Callable[[], bool] = lambda: False) -> None:
        """The game that has been started, to its end, with the cards of the made-up box."""
        choices = Choices(rng.getrandbits(63))
        while self.referee.table().in_play and not until():
            match, seats = self.referee.night.match, map(self.referee.seat, self.referee.table().names)
            assert match
            progress = {me.seat: me.in_game.progress for me in seats if me.in_game}
            for seat, reply in choices.replies(match, progress):
                if reply.values and match.game.screens.peek:
                    self.press(seat, "ok", seconds=1.5)
                self.wait(1.5 if reply == Reply() else 0.4)
                self.answer(seat, reply)
            self.watch(0.8)

    def answer(self, seat: int, reply: Reply) -> None:
        self.do(self.player(seat).answer(reply))


def enrol_every_card(database: Database, players: int, table_rules: TableRules | None = None) -> None:
    Register(database).change(CardChange(enrol=tuple(every_card(players, table_rules or {}))))

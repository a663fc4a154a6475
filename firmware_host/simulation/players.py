"""The players of one table, who act one at a time, on a clock that moves only when they wait."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from firmware_host.games import dealer_of, dealers_cards
from firmware_host.games.dealer import Dealer, shuffler
from firmware_host.model.asks import Collect, Reply
from firmware_host.model.entries import CardChange
from firmware_host.model.game import TableRules
from firmware_host.model.inputs import Button
from firmware_host.referee import Referee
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
        """From the lobby: the offer that is on show if it is of that game, or else its house rules."""
        self.watch()
        table = self.referee.table()
        assert table.lobby
        shown = table.lobby.offer
        offer = shown if shown.game.name == game else table.setup.offer(table.setup.games[game])
        for seat in list(table.names) * _MOST_STEPS_IN_THE_LOBBY:
            self.do(self.player(seat).get_ready_for(offer, seats))
        self.watch()

    def play_out(self, rng: random.Random, until: Callable[[], bool] = lambda: False) -> Dealer:
        """The house's regulars play the game that has been started to its end, with the dealer's cards."""
        game = self.referee.table().game
        assert game
        dealer = dealer_of(game.name)(shuffler(rng.random()), rng)
        while self.referee.table().in_play and not until():
            for seat, reply in self._replies(dealer):
                if reply and reply.values and game.screens.peek:
                    self.press(seat, "ok", seconds=1.5)
                self.wait(1.5 if reply == Reply() else 0.4)
                if reply:
                    self.do(self.player(seat).answer(reply))
            self.watch(0.8)
        return dealer

    def _replies(self, dealer: Dealer) -> list[tuple[int, Reply | None]]:
        """One seat's, or all of those who hand in their cards together."""
        seats = {seat: me for seat in self.referee.table().names if (me := self.referee.seat(seat).in_game)}
        for seat in (seat for seat, me in seats.items() if dealer.calls_out_of_turn(seat, me)):
            return [(seat, Reply(liar=True))]
        awaited = [seat for seat, me in seats.items() if dealer.awaits(seat, me)]
        together = isinstance(ask := seats[awaited[0]].progress.ask, Collect) and ask.ends == "together"
        return [
            (seat, dealer.reply(seat, seats[seat], "regular"))
            for seat in (awaited if together else awaited[:1])
        ]


def enrol_the_dealers_cards(database: Database, players: int, table_rules: TableRules | None = None) -> None:
    Register(database).change(CardChange(enrol=tuple(dealers_cards(players, table_rules or {}))))

"""Taps and presses in whole games, counted as the house's regulars play them on the real referee."""

import random
import statistics
from collections.abc import Mapping
from multiprocessing import Pool
from typing import Any

from msgspec import Struct

from engine.game import Verdict
from firmware_host.board.readers import pad_kind
from firmware_host.games import GAMES, dealer_of
from firmware_host.model.cues import Reaction, Tell
from firmware_host.model.decks import Decks
from firmware_host.model.entries import Preferences
from firmware_host.model.game_night import GameNight
from firmware_host.model.inputs import Button, Edge, Input, Look, Opening, StartGame, Tick
from firmware_host.model.setup import Setup
from firmware_host.referee import Referee
from firmware_host.simulation.players import SimulatedPlayers
from hardware.readers.kinds import KINDS

SEEDS, PLAYERS = range(200), 4

_KINDS: Mapping[str, tuple[str, Mapping[str, Any]]] = {
    "Liar's Deck, tapped": ("liars-deck", {"plays": "tapped"}),
    "Liar's Deck, spoken": ("liars-deck", {"plays": "spoken"}),
    "Why You Lying!, keyed in": ("why-you-lying", {"bidding": "tracked"}),
    "Why You Lying!, spoken": ("why-you-lying", {"bidding": "spoken"}),
    "Liar's Dice": ("liars-dice", {}),
}


class Cost(Struct):
    turns: int = 0  # plays, bids and calls: with plain cards, each is one action
    taps: int = 0
    presses: int = 0
    verdicts: list[tuple[int, int]] = []  # each with its loser and its winner


class _Table(SimulatedPlayers):
    """With no wires and no storage."""

    def __init__(self, name: str, seed: int) -> None:
        seats = range(1, PLAYERS + 1)
        setup = Setup(names={seat: f"Seat {seat}" for seat in seats}, games=GAMES, fast=True)
        decks = Decks(GAMES, {tag.uid: tag for tag in dealer_of(name).box(PLAYERS)})
        self.referee = Referee(GameNight(setup, decks, Preferences()), random.Random(seed))
        self.cost, self._reaction = Cost(), Reaction()
        self._lying: dict[int, set[str]] = {seat: set() for seat in seats}
        self.handle(Opening(dict.fromkeys(seats, pad_kind(KINDS["pn532"])), set(seats)))

    def handle(self, happening: Input) -> None:
        self._reaction = self.referee.handle(happening, self.now)
        told = (cue.event for cue in self._reaction.cues if isinstance(cue, Tell))
        self.cost.verdicts += ((each.loser, each.winner) for each in told if isinstance(each, Verdict))

    def push(self, seat: int, button: Button, down: bool) -> None:
        self.cost.presses += down
        self.handle(Edge(seat, button, down, self.now))

    def lay(self, pad: int, uid: str, down: bool) -> None:
        self.cost.taps += down
        (self._lying[pad].add if down else self._lying[pad].discard)(uid)

    def wait(self, seconds: float) -> None:
        end, everywhere = self.now + seconds, not self.referee.table().is_settled
        for pad in (pad for pad in self._reaction.listen_to if everywhere or self._lying[pad]):
            self.handle(Look(pad, tuple(self._lying[pad]), self.now))
        while (due := self._reaction.wake_at) is not None and due <= end:
            self.now = max(self.now, due)
            self.handle(Tick())
        self.now = end


def game(name: str, settings: Mapping[str, Any], seed: int) -> Cost:
    table = _Table(name, seed)
    table.handle(StartGame(name, settings))
    table.watch()
    table.cost.turns = table.play_out(random.Random(seed)).decisions
    return table.cost


def main() -> None:
    print("| game | turns | taps | presses | taps and presses to a turn |\n|---|---|---|---|---|")
    costs = {}
    with Pool() as pool:
        for title, kind in _KINDS.items():
            costs[title] = games = pool.starmap(game, [(*kind, seed) for seed in SEEDS])
            turns, taps, presses = (
                statistics.mean(getattr(each, what) for each in games)
                for what in ("turns", "taps", "presses")
            )
            print(f"| {title} | {turns:.0f} | {taps:.0f} | {presses:.0f} | {(taps + presses) / turns:.1f} |")
    tapped, spoken, *_ = costs.values()
    assert [each.verdicts for each in tapped] == [each.verdicts for each in spoken]
    shares = [(s.taps + s.presses) / (t.taps + t.presses) for t, s in zip(tapped, spoken, strict=True)]
    whole = sum(each.taps + each.presses for each in spoken) / sum(
        each.taps + each.presses for each in tapped
    )
    print(f"\nSpoken, these games of Liar's Deck cost {whole:.0%} of the same games tapped.")
    print(f"Single games cost from {min(shares):.0%} to {max(shares):.0%}.", end=" ")
    print(f"{sum(share > 0.5 for share in shares)} of the {len(shares)} cost over half.")


if __name__ == "__main__":
    main()

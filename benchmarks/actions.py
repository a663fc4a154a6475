"""Taps and presses in whole games, counted as the house's regulars play them on the real referee."""

import random
import statistics
from collections.abc import Mapping
from multiprocessing import Pool
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from benchmarks.box import box_of
from engine.game import plain
from firmware_host.board.readers import pad_kind
from firmware_host.games import GAMES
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
    turns: int = 0  # the plays, bids and calls that the table heard of
    taps: int = 0
    presses: int = 0
    verdicts: int = 0


class _Table(SimulatedPlayers):
    """With no wires and no storage."""

    def __init__(self, name: str, seed: int) -> None:
        seats = range(1, PLAYERS + 1)
        setup = Setup(names={seat: f"Seat {seat}" for seat in seats}, games=GAMES, fast=True)
        decks = Decks(GAMES, {tag.uid: tag for tag in box_of(name, PLAYERS)})
        self.referee = Referee(GameNight(setup, decks, Preferences()), random.Random(seed))
        self.cost, self._reaction = Cost(), Reaction()
        self._lying: dict[int, set[str]] = {seat: set() for seat in seats}
        self.handle(Opening(dict.fromkeys(seats, pad_kind(KINDS["pn532"])), set(seats)))

    def handle(self, happening: Input) -> None:
        self._reaction = self.referee.handle(happening, self.now)
        told = [plain(cue.event)["event"] for cue in self._reaction.cues if isinstance(cue, Tell)]
        self.cost.verdicts += told.count("verdict")
        self.cost.turns += sum(event in ("played", "bid", "challenged", "spot-on") for event in told)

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
    table.play_out(random.Random(seed))
    return table.cost


def main() -> None:
    print("| game | turns | taps | presses | taps and presses to a turn |\n|---|---|---|---|---|")
    turns: dict[str, float] = {}  # to a verdict. A spoken game is taken to have as many as a followed one
    with Pool() as pool:
        for title, (name, settings) in _KINDS.items():
            games = pool.starmap(game, [(name, settings, seed) for seed in SEEDS])
            heard, taps, presses, verdicts = map(statistics.mean, zip(*map(astuple, games), strict=True))
            made = verdicts * turns.setdefault(name, heard / verdicts)
            print(f"| {title} | {made:.0f} | {taps:.0f} | {presses:.0f} | {(taps + presses) / made:.1f} |")


if __name__ == "__main__":
    main()

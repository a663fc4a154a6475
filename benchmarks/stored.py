"""Games of six players to measure with, usual and very long, and state folders that hold them."""

import random
import shutil
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, islice
from pathlib import Path

from msgspec.structs import replace

from engine.game import Challenge, Misdeal, Move
from engine.record import new_header
from firmware_host.games import GAMES
from firmware_host.history.archive import Archive
from firmware_host.model.entries import Began, Entry, Moved
from firmware_host.model.match import Match
from firmware_host.simulation.board import table_for
from firmware_host.simulation.lockstep import simulated_table
from firmware_host.simulation.players import enrol_every_card
from firmware_host.storage.folder import open_state
from firmware_host.storage.journal import Journal

MANY, SEATS = 20_000, (1, 2, 3, 4, 5, 6)
_FIRST_SEED = 7_000
_NAMES = [f"{name} {initial}." for name in ("Ann", "Björn", "Cleo", "张伟", "Éva") for initial in "ABCDEFGH"]

Game = list[Entry]


def played(game: str, seed: int, folder: Path) -> Game:
    """By simulated players with tagged cards, and with every move stored."""
    config = replace(table_for(len(SEATS)), rules={game: dict(GAMES[game].followed)})
    with simulated_table(config, folder, random.Random(seed), fast=True) as table:
        table.daemon.open()
        table.start(game, list(config.seats))
        table.play_out(random.Random(seed))
        stored = table.daemon.persistence.journal.game(1)
    shutil.rmtree(folder)
    return [Began(stored.header), *stored.entries]


def moves_in(game: Game) -> int:
    return sum(isinstance(entry, Moved) for entry in game)


def samples(folder: Path) -> dict[str, list[Game]]:
    """For each game, three, shortest first."""
    seeds = range(_FIRST_SEED, _FIRST_SEED + 3)
    return {name: sorted((played(name, seed, folder) for seed in seeds), key=moves_in) for name in GAMES}


def patient_moves(name: str, patience: float) -> Iterator[Move]:
    """Its players raise and play as little as they can. For so many moves, they misdeal and never call."""
    game, rng, since_a_call = GAMES[name], random.Random(_FIRST_SEED), 0
    state = game.engine.begin(SEATS, game.engine.rules())
    while not (sight := game.engine.sight(state, None)).winner:
        if (move := game.steps.chance(sight, rng)) is None:
            legal = list(islice(game.engine.legal_moves(state), 40))
            calls = [move for move in legal if isinstance(move, Challenge) and since_a_call >= patience]
            others = [move for move in legal if not isinstance(move, Challenge)]
            known = [move for move in others if "unknown" not in getattr(move, "cards", ())]
            move = rng.choice(calls or known[:3] or [Misdeal()])
        since_a_call = 0 if isinstance(move, Challenge) else since_a_call + 1
        state, _ = game.engine.apply(state, move)
        yield move


def drawn_out(name: str, moves: int) -> Game:
    """A whole game of at least so many moves."""
    game, tried = GAMES[name], (list(patient_moves(name, patience)) for patience in count(1))
    match = Match.begin(game, header := new_header(game.engine, SEATS, game.engine.rules(), {}))
    for move in next(made for made in tried if len(made) >= moves):
        match, _ = match.after(move)
    return [Began(header), *match.trail]


def among_regulars(games: Sequence[Game], how_many: int) -> Iterator[Game]:
    """So many of those games, each between some of forty players."""
    rng = random.Random(_FIRST_SEED)
    for began, *entries in (rng.choice(games) for _ in range(how_many)):
        assert isinstance(began, Began)
        names = dict(zip(map(str, SEATS), rng.sample(_NAMES, len(SEATS)), strict=True))
        yield [Began(replace(began.header, meta={"names": names})), *entries]


def fill(folder: Path, games: Iterable[Game]) -> Path:
    """With every card enrolled."""
    games = iter(games)
    with open_state(folder) as database:
        enrol_every_card(database, len(SEATS))
        while some := list(islice(games, 20)):
            with database.transaction():
                for entries in some:
                    Journal(database).append(entries)
                    Archive(database).store_summaries()
    return folder

"""What 20,000 stored games cost: in room, at the start, in `stats` and `history`, and to back up."""

import random
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from itertools import cycle, islice
from pathlib import Path

from msgspec.structs import replace

from firmware_host.games import GAMES as EVERY_GAME
from firmware_host.history.archive import Archive
from firmware_host.model.entries import Began, Entry
from firmware_host.simulation.board import table_for
from firmware_host.simulation.lockstep import simulated_table
from firmware_host.simulation.players import enrol_every_card
from firmware_host.storage import FILES
from firmware_host.storage.folder import open_state
from firmware_host.storage.journal import Journal

GAMES, RUNS, SEATS = 20_000, 15, 4
_COMMAND = str(Path(sys.executable).with_name("liars-table"))


def _played(game: str, seed: int, folder: Path) -> list[Entry]:
    followed = dict(EVERY_GAME[game].followed)  # every move is then stored
    config = replace(table_for(SEATS), rules={game: followed})
    with simulated_table(config, folder, random.Random(seed), fast=True) as table:
        table.daemon.open()
        table.start(game, list(config.seats))
        table.play_out(random.Random(seed))
        stored = table.daemon.persistence.journal.game(1)
    shutil.rmtree(folder)
    return [Began(stored.header), *stored.entries]


def _fill(folder: Path, games: Sequence[list[Entry]]) -> None:
    with open_state(folder) as database:
        enrol_every_card(database, SEATS)
        for entries in games:
            with database.transaction():
                Journal(database).append(entries)
                Archive(database).store_summaries()


def _seconds(*arguments: object, until_ready: bool = False) -> float:
    began, command = time.monotonic(), [_COMMAND, *map(str, arguments)]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as run:
        assert run.stdout
        assert run.stdout.readline() if until_ready else run.stdout.read()
        return time.monotonic() - began


def _processor_seconds(*arguments: object) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([_COMMAND, *map(str, arguments)], stdout=subprocess.DEVNULL, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def _size_with(games: Sequence[list[Entry]], folder: Path) -> int:
    _fill(folder, games)
    size = (folder / FILES[0]).stat().st_size
    shutil.rmtree(folder)
    return size


def _written_for(entries: Sequence[Entry], folder: Path) -> int:
    def written() -> int:
        return int(Path("/proc/self/io").read_text().split("wchar:")[1].split()[0])

    before = written()
    with open_state(folder) as database:
        for entry in entries:
            Journal(database).append([entry])
    return written() - before


def main(scratch: Path) -> None:
    samples = []
    for game in ("liars-deck", "why-you-lying"):
        samples.append(entries := max((_played(game, seed, scratch / game) for seed in range(8)), key=len))
        size = _size_with([entries] * 100, scratch / game) - _size_with([], scratch / game)
        print(f"A game of {game}, with {len(entries)} entries, takes {size / 100 / 1024:.1f} KiB of a copy.")
        written = _written_for(entries, scratch / game)
        print(f"Each of its entries writes {written / len(entries) / 1024:.1f} KiB to the two copies.")
    states = {count: scratch / str(count) for count in (0, GAMES)}
    for count, state in states.items():
        _fill(state, list(islice(cycle(samples), count)))
    config = scratch / "table.toml"
    config.write_text('board = "simulated"\n' + '[[seat]]\nreader = "pn532"\n' * SEATS)
    print("| stored games | database | start to ready | `stats` | `history` |\n|---|---|---|---|---|")
    times: dict[int, list[list[float]]] = {count: [] for count in states}
    for _ in range(RUNS):
        for count, state in states.items():
            start = _seconds("run", "--console", "--config", config, "--state", state, until_ready=True)
            times[count].append([start, *(_seconds(verb, "--state", state) for verb in ("stats", "history"))])
    for count, state in states.items():
        medians = (f"{statistics.median(column):.2f} s" for column in zip(*times[count], strict=True))
        print(f"| {count:,} | {(state / FILES[0]).stat().st_size / 2**20:.1f} MiB | {' | '.join(medians)} |")
    for verb, state in (("backup", states[GAMES]), ("restore", scratch / "restored")):
        seconds = _processor_seconds(verb, scratch / "backup", "--state", state)
        print(f"`{verb}` of {GAMES:,} games takes {seconds:.1f} s of processor time.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))

"""Memory and threads over 1,000 games in one daemon, through its drivers and emulated wires. Linux only."""

import os
import random
from contextlib import closing
from pathlib import Path

from benchmarks.live import scratch
from benchmarks.start import status
from firmware_host.players import PARTIES
from firmware_host.simulated_board import SimulatedBoard
from firmware_host.simulation import SimulatedTable, table_for
from firmware_host.storage.database import open_state
from firmware_host.storage.register import Register

_SEATS = (1, 2, 3, 4)
_READ_AT = (10, 100, 250, 500, 750, 1000)
#: Of every ten games, with how many play. A reveal's looks take real time, so those are few.
_PROGRAMME = [*[("liars-deck", 2)] * 5, ("liars-deck", 4), *[("liars-dice", 2)] * 3, ("why-you-lying", 2)]


def main(folder: Path) -> None:
    config, rng = table_for(len(_SEATS)), random.Random(1)
    print("| games played | memory | threads | open files |\n|---|---|---|---|")
    with open_state(folder) as database, closing(SimulatedBoard(config)) as board:
        for party in PARTIES.values():
            Register(database).change(party.to_enrol(len(_SEATS)))
        table = SimulatedTable(config, board, database, rng, fast=True)
        with closing(table.daemon):
            table.daemon.open()
            for played in range(1, _READ_AT[-1] + 1):
                game, players = _PROGRAMME[played % len(_PROGRAMME)]
                table.start(game, _SEATS[:players])
                PARTIES[game].play_out(table, rng)
                table.watch()
                table.press(1, "ok")
                if played in _READ_AT:
                    memory, threads = (status(os.getpid(), field) for field in ("VmRSS", "Threads"))
                    files = len(list(Path("/proc/self/fd").iterdir()))
                    print(f"| {played:,} | {memory / 1024:.1f} MiB | {threads} | {files} |", flush=True)


if __name__ == "__main__":
    with scratch() as name:
        main(Path(name))

"""Memory and threads over 1,000 games in one daemon, through its drivers and emulated wires. Linux only."""

import os
import random
from pathlib import Path

from benchmarks.live import scratch
from benchmarks.start import status
from firmware_host.simulation.board import table_for
from firmware_host.simulation.lockstep import simulated_table

_SEATS = (1, 2, 3, 4)
_READ_AT = (10, 100, 250, 500, 750, 1000)
#: Of every ten games, with how many play. A reveal's looks take real time, so those are few.
_PROGRAMME = [*[("liars-deck", 2)] * 5, ("liars-deck", 4), *[("liars-dice", 2)] * 3, ("why-you-lying", 2)]


def main(folder: Path) -> None:
    config, rng = table_for(len(_SEATS)), random.Random(1)
    print("| games played | memory | threads | open files |\n|---|---|---|---|")
    with simulated_table(config, folder, rng, fast=True) as table:
        table.daemon.open()
        for played in range(1, _READ_AT[-1] + 1):
            game, players = _PROGRAMME[played % len(_PROGRAMME)]
            table.start(game, _SEATS[:players])
            table.play_out(rng)
            table.watch()
            table.press(1, "ok")
            if played in _READ_AT:
                memory, threads = (status(os.getpid(), field) for field in ("VmRSS", "Threads"))
                files = len(list(Path("/proc/self/fd").iterdir()))
                print(f"| {played:,} | {memory / 1024:.1f} MiB | {threads} | {files} |", flush=True)


if __name__ == "__main__":
    with scratch() as name:
        main(Path(name))

"""The daemon's start, memory and idling, beside Mission Pinball Framework with as many parts. Linux only."""

import os
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from benchmarks.figures import COMMAND, Figure
from benchmarks.live import scratch

_RUNS, _IDLE_SECONDS = 21, 30
_MPF = "MPF 0.81"


def _machine(folder: Path) -> Path:
    def numbered(kind: str, how_many: int, more: str = "") -> str:
        return "".join(f"  {kind}{number}:\n    number: {number}\n{more}" for number in range(how_many))

    (folder / "config").mkdir(parents=True)
    (folder / "config" / "config.yaml").write_text(
        "#config_version=6\n"
        f"switches:\n{numbered('s', 12)}lights:\n{numbered('l', 8)}servos:\n{numbered('revolver', 1)}"
        "playfields:\n  playfield:\n    tags: default\n    default_source_device: None\n"
        "logging:\n  console:\n    machine_controller: basic\n"
    )
    return folder


def _table(folder: Path, seats: int) -> list[str]:
    config, layout = folder / "table.toml", "direct" if seats <= 4 else "expander"
    config.write_text(f'board = "simulated"\nlayout = "{layout}"\n' + '[[seat]]\nreader = "pn532"\n' * seats)
    return [COMMAND, "run", "--config", str(config), "--state", str(folder / "state")]


@contextmanager
def _running(command: Sequence[str], ready: str, folder: Path) -> Iterator[tuple[int, float]]:
    """Yields its process id, and the seconds until it said so. Both keep their compiled modules."""
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder / "pyc")}
    began = time.monotonic()
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, env=environment, cwd=folder, text=True
    ) as process:
        try:
            assert process.stdout
            assert any(ready in line for line in process.stdout), f"{command[0]} ended before it was ready"
            yield process.pid, time.monotonic() - began
        finally:
            process.terminate()


def status(pid: int, field: str) -> int:
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(f"{field}:"))


def _seconds_on_a_core(pid: int) -> float:
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def beside_mpf(mpf: Path) -> list[Figure]:
    runs: tuple[list[tuple[float, float]], ...] = ([], [])
    with scratch() as name:
        folder = Path(name)
        # The virtual platform, with no media controller and no text display.
        theirs = [str(mpf), str(_machine(folder / "machine")), "-x", "-b", "-t"]
        peers = ((_table(folder, 4), "The table is ready"), (theirs, "Starting the main run loop"))
        for _ in range(1 + _RUNS):
            for (command, ready), figures in zip(peers, runs, strict=True):
                with _running(command, ready, folder) as (pid, seconds):
                    time.sleep(1)
                    figures.append((seconds, status(pid, "VmHWM") / 1024))
    # The first run of each only fills its caches.
    pairs = list(zip(*runs, strict=True))[1:]
    memory, their_memory = (median(pair[side][1] for pair in pairs) for side in (0, 1))
    # A shared machine's speed drifts from second to second, so each start is set beside the next.
    (start, _), (their_start, _) = sorted(pairs, key=lambda pair: pair[0][0] / pair[1][0])[_RUNS // 2]
    return [
        Figure("start, until ready", start, "s", 0.8, (_MPF, their_start)),
        Figure("peak memory", memory, "MiB", 1, (_MPF, their_memory)),
        Figure("… and in itself", memory, "MiB", 45),
    ]


def idle(seats: int) -> Figure:
    with scratch() as folder, _running(_table(Path(folder), seats), "is ready", Path(folder)) as (pid, _):
        time.sleep(2)
        before = _seconds_on_a_core(pid)
        time.sleep(_IDLE_SECONDS)
        share = (_seconds_on_a_core(pid) - before) / _IDLE_SECONDS
    return Figure(f"idle in the lobby with {seats} seats, of one core", share, "%", 0.01)

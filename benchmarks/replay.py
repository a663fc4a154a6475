"""How `replay` grows with a record, and how soon it refuses what is none."""

import json
import math
import subprocess
import time
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from timeit import repeat

from benchmarks.figures import COMMAND
from benchmarks.stored import SEATS, patient_moves
from engine import record
from engine.game import plain
from firmware_host.games import GAMES

_USUAL = 100  # lines: about a game
_ENGINES = {name: game.engine for name, game in GAMES.items()}


def _record(name: str, lines: int) -> list[str]:
    moves = map(plain, islice(patient_moves(name, math.inf), lines - 1))
    header = record.new_header(_ENGINES[name], SEATS, _ENGINES[name].rules(), {})
    return record.write(header, moves).splitlines()


def _replay(lines: list[str]) -> None:
    for told in record.replay(lines, _ENGINES):
        json.dumps(plain(told))


def _to_refuse(file: Path, content: bytes) -> str:
    file.write_bytes(content)
    began = time.monotonic()
    done = subprocess.run([COMMAND, "replay", str(file)], capture_output=True, check=False)
    assert done.returncode == 1, done
    return f"{time.monotonic() - began:.2f} s"


def main(folder: Path) -> None:
    print(f"| game | {_USUAL} lines | ten times as many | a hundred times |\n|---|---|---|---|")
    for name, game in GAMES.items():
        records = (_record(name, _USUAL * times) for times in (1, 10, 100))
        usual, *longer = (min(repeat(partial(_replay, lines), number=1, repeat=7)) for lines in records)
        growth = " | ".join(f"{seconds / usual:.1f}\u00d7" for seconds in longer)
        print(f"| {game.title} | {usual * 1000:.1f} ms | {growth} |")
    print("\n| refusing | the whole command |\n|---|---|")
    for what, content in (
        ("an empty file, for comparison", b""),
        ("a line of 30 MiB", b"[" * (30 << 20)),
        ("a file of 200 MiB", b"\n" * (200 << 20)),
    ):
        print(f"| {what} | {_to_refuse(folder / 'absurd', content)} |")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch))

"""The instructions in the shark's slowest moves, counted by Valgrind, and what it adds to the wheel."""

import os
import pickle
import random
import subprocess
import sys
import tempfile
import zlib
from pathlib import Path
from typing import Any

from benchmarks.house_players import UNSEEN, Step, play
from firmware_host import games
from firmware_host.games import GAMES

SEATS = range(1, 7)
# Both runs load what a table has at its start. They differ by a first move, with all that it must load.
_ONE_MOVE = """
import os, pickle, random, sys
import firmware_host.referee
from firmware_host.games import GAMES
game, sight, hand, told = pickle.load(open(sys.argv[1], "rb"))
if sys.argv[2] == "move":
    GAMES[game].bots().by_strength["shark"](sight, hand, told, random.Random(1))
os._exit(0)
"""
_TABLES = [
    ("liars-deck", 2, {}),
    ("liars-deck", 6, {"devil": True}),
    ("why-you-lying", 6, {}),
    ("liars-dice", 6, {"wild_ones": True, "spot_on": True}),
]


def _instructions(question: Path, what: str) -> int:
    counting = ["valgrind", "--tool=callgrind", f"--callgrind-out-file={question}.out"]
    command = [sys.executable, "-c", _ONE_MOVE, str(question), what]
    # An installed package has its bytecode, which the first run writes.
    env = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(question.parent)}
    subprocess.run(command, env=env, check=True)
    said = subprocess.run([*counting, *command], env=env, capture_output=True, text=True, check=True).stderr
    return int(said.partition("Collected : ")[2].split()[0])


def _lines_run(game: str, step: Step) -> int:
    """Stands in for time, which would pick another move on each run."""
    lines = 0

    def count(*_: object) -> Any:
        nonlocal lines
        lines += 1
        return count

    sight, mind = (
        GAMES[game].engine.sight(step.state, step.chosen_by),
        GAMES[game].bots().by_strength["shark"],
    )
    sys.settrace(count)
    mind(sight, step.hands[step.chosen_by or 0], step.told, random.Random(1))
    sys.settrace(None)
    return lines


def main() -> None:
    print("| game | seats | million instructions |\n|---|---|---|")
    for game, seats, rules in _TABLES:
        questions = []
        for seed in range(UNSEEN, UNSEEN + 2):
            for step in play(game, dict.fromkeys(SEATS[:seats], "regular"), seed, **rules):
                if seat := step.chosen_by:
                    asked = game, GAMES[game].engine.sight(step.state, seat), step.hands[seat], step.told
                    questions.append((_lines_run(game, step), pickle.dumps(asked)))
        with tempfile.TemporaryDirectory() as folder:
            (file := Path(folder, "question")).write_bytes(max(questions)[1])
            spent = _instructions(file, "move") - _instructions(file, "nothing")
        print(f"| {GAMES[game].title} | {seats} | {spent / 1e6:.0f} |", flush=True)
    table = (Path(games.__file__).parent / "liars_deck/solved.json").read_bytes()
    print(f"\nThe table is {len(table) // 1000} kB, and {len(zlib.compress(table)) // 1000} kB in the wheel.")


if __name__ == "__main__":
    main()

"""A backup that an earlier release made of its own games and cards, on the host, with the simulated board."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from typing import IO, Any

from rig import furniture
from rig.build import source
from rig.build.cache import run, stage

RELEASE = "f903ccd"
GAMES = ("liars-deck", "liars-dice", "liars-deck")

_CONFIG = (
    'board = "simulated"\n'
    + '[[seat]]\nname = "Ann"\nreader = "pn532"\n[[seat]]\nname = "Bob"\nreader = "pn532"\n'
)
_COMMAND = (sys.executable, "-Bc", "from firmware_host.cli import main; main()")


def old_backup() -> Path:
    """A folder with `backup`, and with what that release exports: `cards.csv`, `1.jsonl` and so on."""
    return stage("old-backup", (Path(__file__), furniture.card_list(), furniture.FOLLOWED), _build)


def _build(folder: Path) -> None:
    (program := folder / "program").mkdir()
    source.check_out(RELEASE, program)
    there: dict[str, Any] = {"cwd": program, "env": os.environ | {"PYTHONPATH": str(program)}}

    def liars_table(*words: str | Path) -> str:
        return run(*_COMMAND, *words, "--state", folder / "state", **there)

    (config := folder / "table.toml").write_text(_CONFIG + furniture.FOLLOWED)
    (cards := folder / "cards.csv").write_text(furniture.card_list())
    liars_table("cards", "import", cards)
    words = (*_COMMAND, "run", "--console", "--fast", "--config", config, "--state", folder / "state")
    with subprocess.Popen(
        words, 1, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, **there
    ) as table:
        assert table.stdin
        assert table.stdout
        for game in GAMES:
            for command in _commands(game, table.stdout):
                print(command, file=table.stdin)
        table.communicate()
    liars_table("backup", folder / "backup")
    cards.write_text(liars_table("cards", "export"))
    for number in range(1, len(GAMES) + 1):
        (folder / f"{number}.jsonl").write_text(liars_table("export", str(number)))


def _commands(game: str, console: IO[str]) -> Iterator[str]:
    """In each round the opener plays one card or makes the least bid, and is called."""
    deck = cycle(card.uid for card in furniture.CARDS if card.deck == "deck 1")
    is_opened = False
    yield f"start {game}"
    for event in map(json.loads, console):
        match event:
            case {"event": "won"}:
                return
            case {"event": "refused", "reason": reason}:
                raise AssertionError(f"{RELEASE} refused a move: {reason}")
            case {"event": "verdict" | "played" | "bid" as kind}:
                is_opened = kind != "verdict"
            case {"step": "play" | "bid", "seat": seat} if is_opened:
                yield f"press {seat} liar"
            case {"step": "bid", "seat": seat}:
                yield f"bid {seat} 1 2"
            case {"step": "play", "seat": seat, "cards": 0}:
                yield f"tap {seat} {next(deck)}"
            case {"step": "deal", "seat": 1 as seat} | {"step": "play" | "pull" | "drink", "seat": seat}:
                yield f"press {seat} ok"

"""Proves the checker: plants one bug at a time in a copy of the product, and plays until it is caught."""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

ROOT = Path(__file__).parent.parent
_GAMES_TO_TRY = 1000


class Bug(NamedTuple):
    what: str
    breaks: str  # the kind of promise
    file: str
    right: str
    wrong: str
    seed: int = 0  # where the search begins


_REFEREE = "firmware_host/referee"

#: The evenings found these in the product. Their seeds still fail when the cure is taken out.
FOUND = (
    Bug(
        "a button that has chattered stays ignored while its player keeps trying it",
        "stuck",
        f"{_REFEREE}/gestures.py",
        "self.chatters_until and at - self.downs[-1] < _TRIES_APART",
        "self.chatters_until",
        seed=16,
    ),
    Bug(
        "the retry after a failed store begins a drum roll for a reveal that is over",
        "crash",
        f"{_REFEREE}/play.py",
        "        if self.scenes.play(now, out):\n            return\n        self._ask_everyone(now)\n",
        "        if not self.scenes.play(now, out):\n            self._ask_everyone(now)\n",
        seed=38,
    ),
)

PLANTED = (
    Bug(
        "a joker is a lie",
        "verdict",
        "engine/liars_deck.py",
        '(state.table_card, "joker", "devil") for card',
        '(state.table_card, "devil") for card',
    ),
    Bug(
        'mascots stay wild after "Why you lying?"',
        "verdict",
        "engine/why_you_lying/game.py",
        'wild = state.wild and bid.animal != "mascot"',
        'wild = bid.animal != "mascot"',
    ),
    Bug(
        "a bid of exactly the dice that show is a lie",
        "verdict",
        "engine/liars_dice.py",
        "count < bid.count",
        "count <= bid.count",
    ),
    Bug(
        "a card too many is dropped in silence",
        "verdict",
        f"{_REFEREE}/answers.py",
        "        before = len(self.tags)\n",
        "        before = len(self.tags)\n        tags = tags[: self.ask.most - before]\n",
    ),
    Bug(
        "a neighbour's colour counts",
        "verdict",
        f"{_REFEREE}/answers.py",
        "if owner != (self.seat if self.seat in match.decks else None):",
        'if self.ask.step == "draw" and owner != (self.seat if self.seat in match.decks else None):',
    ),
    Bug(
        "a look that began before NEXT still counts",
        "verdict",
        f"{_REFEREE}/play.py",
        " and look.began >= a.since",
        "",
    ),
    Bug(
        "a 125 kHz frame's sum is not checked",
        "read",
        "hardware/readers/em4100_frames.py",
        " for frame in frames if _sum_holds(frame)]",
        " for frame in frames]",
        seed=83,
    ),
    Bug(
        "the drum roll does not wait for its looks",
        "verdict",
        f"{_REFEREE}/drum_roll.py",
        "self._looks[pad] >= LOOKS",
        "self._looks[pad] >= 1",
    ),
    Bug(
        "the Devil's challenger pulls twice",
        "punishment",
        "engine/liars_deck.py",
        "without(play.seat, without(state.turn, _holders_after(state, state.turn)))",
        "without(play.seat, _holders_after(state, state.turn))",
    ),
    Bug(
        "a hint names a face-down card",
        "secret",
        f"{_REFEREE}/answers.py",
        "return self.ask.used_hint if tag.uid and",
        'return f"{tag.card}: {self.ask.used_hint}" if self.ask.used_hint and tag.uid and',
    ),
    Bug(
        "a joker sounds unlike the other cards",
        "secret",
        f"{_REFEREE}/play.py",
        'if answer.trouble else "card")',
        'if answer.trouble else "tick" if "joker" in str(answer.tags) else "card")',
    ),
    Bug(
        "the onlookers' page knows a pull's outcome before the hammer falls",
        "secret",
        f"{_REFEREE}/scenes.py",
        "self.told = match if beat.events else self.told",
        "self.told = match",
    ),
    Bug(
        "dice stay on the screen after OK is let go",
        "secret",
        f"{_REFEREE}/table.py",
        "self._peeks(gesture, until=now)",
        "self._peeks(gesture, until=now + 1)",
    ),
    Bug(
        "a move that could not be stored is announced",
        "lost",
        "firmware_host/keeper.py",
        "return self.referee.not_stored(reaction, self._complain(error), now)",
        "return reaction",
    ),
    Bug(
        "a store is no transaction, so a power cut can leave half of it",
        "lost",
        "firmware_host/storage/schema.py",
        '    database.execute("BEGIN IMMEDIATE")\n',
        "",
    ),
    Bug(
        "a reader that comes back is never used again",
        "stuck",
        f"{_REFEREE}/table.py",
        "self.pads.down ^= {news.pad}",
        "self.pads.down |= {news.pad}",
    ),
)


def hunt(bug: Bug) -> tuple[int, str] | None:
    """The first seed that fails with the bug in place, and the kind of promise that it breaks."""
    with TemporaryDirectory() as folder:
        for package in ("engine", "hardware", "firmware_host", "evenings"):
            shutil.copytree(
                ROOT / package, Path(folder, package), ignore=shutil.ignore_patterns("__pycache__")
            )
        source = (file := Path(folder, bug.file)).read_text()
        if source.count(bug.right) != 1:
            raise LookupError(f"{bug.file} has changed. Plant '{bug.what}' in it anew, in evenings/bugs.py.")
        file.write_text(source.replace(bug.right, bug.wrong))
        command = [sys.executable, "-m", "evenings", "--fail-fast", f"--first={bug.seed}"]
        done = subprocess.run(
            [*command, f"--games={_GAMES_TO_TRY}"], cwd=folder, capture_output=True, text=True, check=False
        )
    failure = re.search(r"FAILED at [\d.]+ s, (\w+):.*\n.*evenings (\d+)", done.stdout)
    return (int(failure[2]), failure[1]) if failure else None


def main() -> None:
    print("| bug | caught at seed | as |\n|---|---|---|")
    missed = False
    for bug in (*FOUND, *PLANTED):
        seed, kind = hunt(bug) or ("never", "")
        missed |= kind != bug.breaks
        print(f"| {bug.what} | {seed} | {kind} |", flush=True)
    sys.exit(missed)


if __name__ == "__main__":
    main()

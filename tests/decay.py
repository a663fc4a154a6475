"""A failing SD card: one fault at a time in a state folder. `python -m tests.decay 5000` runs that many."""

import logging
import random
import shutil
import sqlite3
import sys
from collections import Counter
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.json import encode

from firmware_host.daemon.persistence import Persistence
from firmware_host.games import GAMES
from firmware_host.history.archive import Archive
from firmware_host.model.entries import Preferences
from firmware_host.model.setup import Setup
from firmware_host.storage import FILES
from firmware_host.storage.backups import back_up_if_possible
from firmware_host.storage.database import Database
from firmware_host.storage.files import open_copies, open_copy
from firmware_host.storage.folder import open_state
from firmware_host.storage.journal import Journal, unpacked
from firmware_host.storage.register import Register
from firmware_host.storage.settings import Settings
from tests.command import ROOT
from tests.table import NAMES, Table

SETUP = Setup(names=dict(enumerate(NAMES[:3], 1)), games=GAMES)


def lay_out(folder, version):
    """A state folder with only the main file, as that format's release left it."""
    folder.mkdir()
    with closing(sqlite3.connect(file := folder / FILES[0])) as database:
        database.executescript((ROOT / "tests" / "firmware_host" / f"state-format-{version}.sql").read_text())
    return file


def lay_out_two_copies(folder):
    """Of format 4, with a game that is longer than a row of today's format."""
    shutil.copy(lay_out(folder, "4-long"), folder / FILES[1])


def lines_of(database):
    return [line for row in database.under("journal/").values() for line in unpacked(row)]


def held_by(database):
    journal = Journal(database)
    games = [journal.game(number) for number in range(1, journal.games_begun() + 1)]
    cards, summaries = list(Register(database).tags().values()), Archive(database).summaries()
    return cards, games, summaries, Settings(database).preferences()


def contents(folder):
    """As a command finds them that changes nothing."""
    with closing(Database(open_copies(folder))) as database:
        return held_by(database)


def folders_to_spoil(scratch, games):
    """As the plug was pulled in mid-game after every few games, and at last as after a proper stop."""
    live, folders, rng = scratch / "live", [], random.Random(0)
    with open_state(live, as_daemon=True) as database:
        table = Table(3, database=database)
        back_up_if_possible(live)
        for number in range(games + 1):
            table.start_by_console(list(GAMES)[number % len(GAMES)])
            table.play_out(rng, until=lambda: table.referee.night.match.moves >= 6)
            if number % 3 == 0 or number == games:
                folders.append(shutil.copytree(live, scratch / f"after-{number}"))
            if number < games:
                table.play_out(rng)
    # Even reading a folder would tidy its logs away.
    return {each: contents(shutil.copytree(each, scratch / f"read-{each.name}")) for each in (*folders, live)}


def spoil(folder, rng):
    files = sorted(file for file in folder.rglob("*") if file.is_file() and file.stat().st_size)
    file = rng.choices(
        files, [1 if file.suffix.endswith("shm") or file.parent != folder else 5 for file in files]
    )[0]
    data = bytearray(file.read_bytes())
    # A file's first bytes, and a page's, say what the rest means.
    page = rng.randrange(0, len(data), 1024)
    at = rng.choice([rng.randrange(100), page + rng.randrange(24), *[rng.randrange(len(data))] * 3]) % len(
        data
    )
    fault = rng.choice(["flipped bit"] * 5 + ["zeroed block"] * 2 + ["truncation"] * 2 + ["deleted file"])
    if fault == "flipped bit":
        data[at] ^= 1 << rng.randrange(8)
    elif fault == "zeroed block":
        size = rng.choice([512, 4096])
        block = slice(at - at % size, at - at % size + size)
        data[block] = bytes(len(data[block]))
    else:
        del data[at:]
    file.unlink() if fault == "deleted file" else file.write_bytes(data)
    return fault, f"{file.relative_to(folder)} at {at}"


def survives(folder, expected):
    """Returns what the table said as it started."""
    with TemporaryDirectory(dir=folder.parent) as scratch:
        assert contents(shutil.copytree(folder, Path(scratch) / "as-it-is")) == expected
    with open_state(folder, as_daemon=True) as database:
        night = Persistence(database, lambda: None).recall(SETUP)
        assert (held_by(database), night.cannot_save) == (expected, "")
        assert encode(night.match.trail) == encode(expected[1][-1].entries)
        Settings(database).save_preferences(Preferences(mute=True))
    # A second fault finds two whole copies again.
    with open_state(folder):
        pass
    for name in FILES:
        with closing(Database([open_copy(folder / name)])) as alone:
            assert held_by(alone) == (*expected[:3], Preferences(mute=True))
    return night.news


def campaign(scratch, trials, games):
    """Counts the trials, by the fault and by whether the table told of a repair."""
    folders, tally = folders_to_spoil(scratch, games), Counter()
    for seed in range(trials):
        rng = random.Random(seed)
        whole = rng.choice(list(folders))
        fault, where = spoil(folder := shutil.copytree(whole, scratch / "trial"), rng)
        try:
            tally[fault, bool(survives(folder, folders[whole]))] += 1
        except Exception as error:
            error.add_note(f"seed {seed}: {fault} in {whole.name}/{where}")
            raise
        shutil.rmtree(folder)
    return tally


if __name__ == "__main__":
    logging.disable()
    with TemporaryDirectory() as scratch:
        tally = campaign(Path(scratch), int(sys.argv[1]), games=10)
    print("| fault | trials | repaired, with a notice |\n|---|---|---|")
    for fault in sorted({fault for fault, _ in tally}):
        print(f"| {fault} | {tally[fault, True] + tally[fault, False]:,} | {tally[fault, True]:,} |")

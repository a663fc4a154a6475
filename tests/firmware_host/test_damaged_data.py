"""A card that decays, fills up or turns read-only, and a kill while files are being replaced."""

import json
import shutil
import subprocess
import sys
from contextlib import closing, suppress
from itertools import count

import pytest

from benchmarks.box import box_of
from firmware_host.storage import FILES, repair
from firmware_host.storage.backups import write_backup
from firmware_host.storage.database import Database
from firmware_host.storage.files import open_copy
from firmware_host.storage.folder import open_state
from firmware_host.storage.journal import Journal
from firmware_host.storage.settings import Settings
from tests.command import ROOT, Running, complaint, liars_table, make_table
from tests.decay import campaign, contents, held_by, lay_out, lay_out_two_copies, survives
from tests.properties import cases
from tests.table import Table

DECK = box_of("liars-deck", 2)

DAMAGE = {
    "overwritten": lambda data: b"not a database" * 100,
    "emptied": lambda data: b"",
    "a column renamed": lambda data: data.replace(b" value BLOB", b" va1ue BLOB"),
    "cut short": lambda data: data[:1500],
    "a page lost": lambda data: data[:1024] + b"\xff" * 1024 + data[2048:],
}


def flipped(data, at, bit):
    return data[:at] + bytes([data[at] ^ 1 << bit]) + data[at + 1 :]


def spoil(file, damage):
    file.write_bytes(spoilt := damage(file.read_bytes()))
    return spoilt


@pytest.fixture
def state(tmp_path):
    """Three finished games, and one in play."""
    with open_state(tmp_path / "state", as_daemon=True) as database:
        table = Table(2, database=database)
        table.console(*["start liars-dice", "leave 1"] * 3, "start liars-deck", "press 1 ok")
    return tmp_path / "state"


def test_no_one_fault_loses_or_changes_anything(tmp_path):
    tally = campaign(tmp_path, trials=cases(200, sample=25, quick=10), games=3)
    assert {repaired for _, repaired in tally} == {True, False}


@pytest.mark.slow
@pytest.mark.parametrize("at", [18, 19, 63, 60, 16, 31, 47, 100])
@pytest.mark.campaign(sample=2)
def test_nor_does_any_bit_of_the_headers_that_matter_most(state, at):
    expected = contents(state)
    for bit in range(8):
        folder = shutil.copytree(state, state.with_name(f"bit-{bit}"))
        spoil(folder / FILES[bit % 2], lambda data, bit=bit: flipped(data, at, bit))
        survives(folder, expected)


@pytest.mark.parametrize(("at", "bit"), [(63, 0), (63, 2), (18, 1), (8192 + 4, 0)])
def test_an_older_folder_opens_whole_with_a_flip_in_its_format_its_write_version_or_an_index(
    tmp_path, at, bit
):
    lay_out(tmp_path / "whole", 3)
    spoil(lay_out(tmp_path / "spoilt", 3), lambda data: flipped(data, at, bit))
    with open_state(tmp_path / "spoilt", as_daemon=True) as database:
        assert (held_by(database), database.try_saving()) == (contents(tmp_path / "whole"), None)


def test_an_older_folder_that_is_beyond_reading_goes_back_to_its_backup(tmp_path):
    file = lay_out(tmp_path / "state", 3)
    cards = contents(file.parent)[0]
    (file.parent / "backups").mkdir()
    shutil.copy(file, file.parent / "backups" / "0001-enrolment.sqlite3")
    spoil(file, lambda data: data[:4096] + b"\xff" * 4096 + data[8192:])
    with open_state(file.parent) as database:
        assert (held_by(database)[0], Settings(database).news()) == (cards, repair.WENT_BACK)
        assert Journal(database).in_play() is None


def test_the_notice_stays_until_somebody_has_read_it(state):
    spoilt = spoil(state / FILES[0], DAMAGE["a page lost"])
    for is_told, is_read in ((True, False), (True, True), (False, False)):
        with open_state(state, as_daemon=True) as database:
            table = Table(2, database=database, enrolled=[], play_on=False)
            assert ("nothing is lost" in table.screen(2)) == is_told
            if is_read:
                table.ok(1)
            assert table.asked_to("play")
    assert (state / "damaged-1" / FILES[0]).read_bytes() == spoilt


def test_copies_that_are_damaged_in_different_places_make_each_other_whole(state):
    cards, games, *_ = contents(state)
    spoil(state / FILES[0], lambda data: data.replace(b"queen", b"qveen"))
    spoil(state / FILES[1], lambda data: data.replace(b"/0000002/000000", b"/0000002/000001"))
    with open_state(state) as database:
        assert (held_by(database)[0], held_by(database)[1][:3]) == (cards, games[:3])
        assert (Settings(database).news(), Journal(database).in_play()) == (repair.PARTLY_LOST, None)


@pytest.mark.parametrize("damage", DAMAGE)
def test_with_both_copies_lost_the_cards_come_from_the_newest_good_backup(tmp_path, damage):
    arguments, state = make_table(tmp_path, DECK), tmp_path / "state"
    (state / "backups" / "0002-enrolment.sqlite3").write_bytes(b"torn" * 999)
    (state / "backups" / "0003-enrolment.sqlite3").symlink_to("unreadable")
    spoilt = [spoil(state / name, DAMAGE[damage]) for name in FILES]
    with Running(arguments) as table:
        assert "last backup" in table.told("notice")[0]["text"]
    assert [(state / "damaged-1" / name).read_bytes() for name in FILES] == spoilt
    assert len(liars_table("cards", "export", "--state", state).stdout.splitlines()) == 1 + len(DECK)
    with Running(arguments) as table:
        assert table.told("notice") == []


def test_with_no_backup_it_starts_empty_and_says_so(tmp_path):
    (tmp_path / "state").mkdir()
    (tmp_path / "state" / FILES[0]).write_bytes(b"junk" * 999)
    assert "no backup" in liars_table("stats", "--state", tmp_path / "state").stderr
    with Running(make_table(tmp_path)) as table:
        assert "no backup" in table.told("notice")[0]["text"]


def test_damage_that_the_start_does_not_reach_is_repaired_once_somebody_has_met_it(state, monkeypatch):
    expected = contents(state)
    monkeypatch.setattr(repair, "_SAMPLE", 0)
    monkeypatch.setattr(repair.random, "randint", lambda *_: 4)
    spoil(state / FILES[0], lambda data: data.replace(b"/0000002/000000", b"/0000002/000001"))
    for repaired in (False, True):
        with open_state(state) as database:
            assert (held_by(database), (state / "damaged-1").exists()) == (expected, repaired)


def test_a_copy_that_cannot_take_a_move_is_brought_up_to_date_before_the_next(state):
    with open_state(state, as_daemon=True) as database:
        table = Table(2, database=Database(database.copies), enrolled=[])
        write = (mirror := database.copies[1]).write
        mirror.write = lambda *_: mirror.execute("PRAGMA query_only = ON") and write(*_)
        assert table.console("misdeal")[0]["event"] == "misdealt"
        assert table.console("press 1 ok")[0]["event"] == "refused"
        mirror.write = write
        table.make_the_card_read_only(False)
        table.console("press 1 ok")
        assert held_by(Database([mirror])) == held_by(Database(database.copies[:1]))


def fill(disk):
    with suppress(OSError), (disk / "filler").open("ab", buffering=0) as filler:
        while True:
            filler.write(bytes(4096))


def remount(disk, how="ro"):
    subprocess.run(["mount", "-o", f"remount,{how}", disk], check=True)


def mend(disk):
    remount(disk, "rw")
    (disk / "filler").unlink(missing_ok=True)


@pytest.mark.parametrize("ailment", [fill, remount])
@pytest.mark.parametrize("found", ["stopped", "killed", "format 3", "format 4", "half lost", "nothing"])
@pytest.mark.campaign(sample=lambda found, ailment: found == ("killed" if ailment is fill else "format 3"))
def test_on_a_really_full_or_read_only_disk_it_is_read_backed_up_and_played(
    tmp_path, state, small_disk, found, ailment
):
    arguments = make_table(tmp_path)
    folder = arguments[4] = small_disk / "state"
    if found.startswith("format"):
        lay_out(folder, int(found[-1]))
    elif found != "nothing":
        shutil.copytree(state, folder)
    if found == "killed":
        with Running(arguments) as table:
            table.send("misdeal")
    if found == "half lost":
        (folder / FILES[0]).unlink()
    before = contents(shutil.copytree(folder, tmp_path / "before") if folder.exists() else state)
    ailment(small_disk)

    if found != "nothing":
        assert liars_table("backup", tmp_path / "backup", "--state", folder).returncode == 0
        with closing(Database([open_copy(tmp_path / "backup")])) as backup:
            assert held_by(backup) == before
        assert len(json.loads(liars_table("history", "--json", "--state", folder).stdout)["games"]) == len(
            before[2]
        )
        assert "cannot use" in complaint(liars_table("restore", tmp_path / "backup", "--state", folder))
    with Running(arguments) as table:
        if found != "killed" or ailment is remount:  # a log that was left behind may have room
            assert "Nothing can be saved" in table.told("notice")[0]["text"]
        table.send("end", "start liars-dice", "leave 1", "unsaved", "end", "start liars-dice", "leave 2")
        if found == "killed":  # that room may be just enough to begin the game, so the table saves again
            table.send("unsaved", "leave 2")
        assert table.told("won")[-1]["seat"] == 1
        mend(small_disk)
        table.send("start liars-dice")
    cards, games, *_ = contents(folder)
    assert (games[-2].winner, games[-1].finished) == (1, False)
    if found != "nothing":
        assert (cards, games[: len(before[2])]) == (before[0], before[1][: len(before[2])])


def test_a_disk_that_fills_up_in_mid_game_loses_no_announced_move(tmp_path, small_disk):
    arguments = make_table(tmp_path)
    arguments[4] = small_disk / "state"
    with Running(arguments) as table:
        fill(small_disk)
        while not table.told("refused"):
            table.send("start liars-dice", "leave 1")
        assert "full" in table.told("refused")[0]["reason"]
        mend(small_disk)
        table.send("end", "start liars-dice", "leave 1")
    for name in FILES:
        with closing(Database([open_copy(small_disk / "state" / name)])) as alone:
            assert sum(bool(game.winner) for game in held_by(alone)[1]) == len(table.told("won")) > 0


FILE_OPERATIONS = (
    "mkdir",
    "write",
    "pwrite64",
    "sendfile",
    "ftruncate",
    "fsync",
    "fdatasync",
    "rename",
    "unlink",
)
TASKS = {
    "backup": "backups.write_backup(state, state.with_name('backup'))",
    "restore": "restoring.restore(state, state.with_name('backup').open('rb'), '')",
    "migration": "with folder.open_state(state): pass",
    "migration of two copies": "with folder.open_state(state): pass",
    "migration with a damaged main copy": "with folder.open_state(state): pass",
    "migration with a damaged mirror": "with folder.open_state(state): pass",
    "recovery": "with folder.open_state(state): pass",
}
# It waits, with all imported, until strace has attached.
WORKER = """
import os, sys
from pathlib import Path
from firmware_host.storage import backups, folder, restoring
for line in sys.stdin:
    if not (pid := os.fork()):
        state = Path(line.strip())
        os.write(1, b"%d\\n" % os.getpid())
        os.read(0, 1)
        {}
        os._exit(0)
    print(os.wait()[1], flush=True)
"""


@pytest.mark.parametrize("task", TASKS)
@pytest.mark.campaign(
    sample=lambda task: task not in ("migration of two copies", "migration with a damaged mirror")
)
def test_a_kill_at_any_file_operation_loses_nothing(tmp_path, state, strace, stack, task):
    lay_out(tmp_path / "other", 3)
    other = contents(tmp_path / "other")
    (before := tmp_path / "before").mkdir()
    if task.startswith("migration "):
        lay_out_two_copies(before / "state")
    else:
        shutil.copytree(tmp_path / "other" if task == "migration" else state, before / "state")
    write_backup(tmp_path / "other", before / "backup")
    allowed = [contents(before / "state"), *([other] if task == "restore" else [])]
    if task == "recovery":
        spoil(before / "state" / FILES[0], DAMAGE["a page lost"])
    if "damaged" in task:
        spoil(before / "state" / FILES["mirror" in task], lambda data: data.replace(b'"paid"', b'"laid"'))
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    worker = stack.enter_context(
        subprocess.Popen([sys.executable, "-c", WORKER.format(TASKS[task])], cwd=ROOT, **pipes)
    )

    def is_killed(trial, operation, nth):
        print(trial / "state", file=worker.stdin)
        # Some processors have only the newer of two calls, such as renameat.
        calls = f"/^{operation}(at2?)?$"
        kill = ["-e", f"trace={calls}", "-e", f"inject={calls}:signal=KILL:when={nth}", "-o", "/dev/null"]
        with subprocess.Popen(
            [strace, "-p", worker.stdout.readline().strip(), *kill], stderr=subprocess.PIPE
        ) as tracer:
            assert b"attached" in tracer.stderr.readline()
            print(file=worker.stdin)
            status = int(worker.stdout.readline())
        assert status in (0, 9)
        return status == 9

    kills = 0
    for operation in FILE_OPERATIONS:
        for nth in count(1, cases(1, sample=7)):
            trial = shutil.copytree(before, tmp_path / f"{operation}-{nth}")
            killed = is_killed(trial, operation, nth)
            with open_state(trial / "state", as_daemon=True) as database:
                assert held_by(database) in (allowed if killed else allowed[-1:]), trial.name
                assert database.try_saving() is None
                assert [held_by(Database([copy])) for copy in database.copies] == [held_by(database)] * 2
            with closing(Database([open_copy(trial / "backup", is_a_backup=True)])) as backup:
                assert held_by(backup) in (other, allowed[0])
            shutil.rmtree(trial)
            if not killed:
                break
            kills += 1
    print(f"{task}: {kills} kills")
    assert kills > cases(10, sample=2)

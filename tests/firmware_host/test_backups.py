"""backup and restore, and the backups that the table makes by itself."""

import json
import random
import sqlite3
from contextlib import closing
from io import BytesIO

import pytest

from benchmarks.box import box_of
from firmware_host import Fault
from firmware_host.storage.backups import back_up_if_possible, newest_first, newest_whole, write_backup
from firmware_host.storage.database import Database
from firmware_host.storage.folder import open_state
from firmware_host.storage.register import Register
from firmware_host.storage.restoring import restore
from tests.command import Running, complaint, liars_table, make_table
from tests.decay import contents, lay_out, lines_of

DECK = box_of("liars-deck", 2)


def test_enrolment_at_the_table_is_backed_up(tmp_path):
    with Running(make_table(tmp_path)) as table:
        table.send("menu 1", *["press 1 ok"] * 3, f"tap 1 {DECK[0].uid}", f"tap 1 {DECK[1].uid}")
        table.write("quit")
        table.process.wait()
    with closing(Database([newest_whole(tmp_path / "state")])) as backup:
        assert len(Register(backup).tags()) == 2


def test_ten_backups_of_each_kind_are_kept(tmp_path):
    with open_state(tmp_path):
        for kind in ("format-2", *["enrolment"] * 12):
            back_up_if_possible(tmp_path, kind)
    assert [int(file.name[:4]) for file in newest_first(tmp_path)] == [*range(13, 3, -1), 1]


def test_a_backup_of_a_running_table_resumes_its_game_elsewhere(tmp_path):
    arguments, file = make_table(tmp_path, DECK), tmp_path / "my table.backup"
    with Running(arguments) as first:
        first.send("start liars-deck", "press 1 ok")
        assert "20 cards and 1 game" in liars_table("backup", file, "--state", tmp_path / "state").stdout
        assert "already running" in complaint(liars_table("restore", file, "--state", tmp_path / "state"))
        prompts = dict(first.prompts)
        first.send("end", "start liars-deck", "end")
    assert ([path.name for path in tmp_path.glob("my*")], file.stat().st_mode & 0o77) == ([file.name], 0)
    assert liars_table("restore", file, "--state", tmp_path / "state").returncode == 0
    assert newest_first(tmp_path / "state")[0].name == "0002-restored.sqlite3"
    with Running(arguments) as second:
        assert second.prompts == prompts
    kept = liars_table("history", "--json", "--state", tmp_path / "state" / "replaced-1").stdout
    assert len(json.loads(kept)["games"]) == 2


def test_what_is_no_whole_backup_restores_nothing_and_is_not_written_over(tmp_path):
    make_table(tmp_path, DECK)
    state, file = tmp_path / "state", tmp_path / "file"
    whole = newest_first(state)[0].read_bytes()
    newer = whole[:63] + b"\x63" + whole[64:]
    before = sorted(state.rglob("*"))
    for data, cause in (
        (b"", "not a whole"),
        (whole[:-5000], "not a whole"),
        (newer, "newer"),
        (b"text", "not a"),
    ):
        file.write_bytes(data)
        assert cause in complaint(liars_table("restore", file, "--state", state))
    liars_table("stats", "--state", other := tmp_path / "other")
    for target in (
        file,
        state / "table.sqlite3",
        other / "table.sqlite3",
        tmp_path,
        tmp_path / "nowhere" / "file",
    ):
        assert str(target) in complaint(liars_table("backup", target, "--state", state))
    assert (file.read_bytes(), sorted(state.rglob("*"))) == (b"text", before)
    assert "nothing to back up" in complaint(liars_table("backup", tmp_path / "new", "--state", file))


@pytest.mark.parametrize("version", [1, 2, 3, 4, "4-long"])
def test_a_backup_of_every_format_restores_whole_unless_its_last_bytes_are_missing(tmp_path, version):
    whole, state = lay_out(tmp_path / "old", version).read_bytes(), tmp_path / "state"
    for missing in (1, 2, 50, 100):
        with pytest.raises(Fault, match="not a whole backup"):
            restore(state, BytesIO(whole[:-missing]), "it")
    restore(state, BytesIO(whole), "it")
    with closing(sqlite3.connect(tmp_path / "old" / "table.sqlite3")) as old:
        rows = "journal" if version in (1, 2, 3) else "rows WHERE key LIKE 'j%'"
        (entries,) = old.execute(f"SELECT count(*) FROM {rows}").fetchone()
    with open_state(state) as database:
        assert len(lines_of(database)) == entries > 0
    assert contents(state) == contents(tmp_path / "old")


@pytest.mark.parametrize("is_converted", [False, True])
def test_a_backup_with_a_flipped_bit_is_refused_or_restores_the_same(tmp_path, is_converted):
    file = lay_out(tmp_path / "old", 4)
    if is_converted:
        write_backup(file.parent, file := tmp_path / "backup")
    whole, rng, refused = file.read_bytes(), random.Random(0), 0
    for _ in range(60):
        spoilt = bytearray(whole)
        spoilt[rng.randrange(len(whole))] ^= 1 << rng.randrange(8)
        try:
            restore(tmp_path / "state", BytesIO(spoilt), "it")
            assert contents(tmp_path / "state") == contents(tmp_path / "old")
        except Fault:
            refused += 1
    assert 0 < refused < 60

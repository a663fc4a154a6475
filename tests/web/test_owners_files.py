"""Backups to and from the owner's page, when the line, the disk or the power fails."""

import shutil
from contextlib import closing, suppress
from pathlib import Path

import pytest

from firmware_host.storage import FILES
from firmware_host.storage.backups import backup_to_send, open_backup, open_sent_backup
from firmware_host.storage.database import Database
from firmware_host.storage.folder import open_state
from tests.decay import held_by
from tests.firmware_host.test_damaged_data import fill, mend, remount
from tests.table import Table
from tests.web.hosting import Hosted, eventually
from tests.web.streams import connect


@pytest.fixture
def table(stack, tmp_path):
    return stack.enter_context(closing(Hosted(tmp_path, seats=2, tags=())))


def nameless_files(table):
    """Those that the table has open."""
    found = []
    for handle in Path(f"/proc/{table.daemon.process.pid}/fd").iterdir():
        with suppress(FileNotFoundError):
            found.append(str(handle.readlink()))
    return [name for name in found if name.startswith(str(table.state)) and name.endswith("(deleted)")]


def files_beside_the_data(table):
    files = (file for file in table.state.parent.rglob("*") if file.is_file())
    return {file.name for file in files if not file.name.startswith(FILES)}


def begin_an_upload(table, size):
    line = connect(table.url)
    head = f"Host: localhost\r\nAuthorization: Bearer {table.keys['owner_key']}\r\nContent-Length: {size}"
    line.sendall(f"POST /api/owner/restore HTTP/1.1\r\n{head}\r\n\r\n".encode() + bytes(1000))
    return line


def test_a_transfer_that_is_cut_short_leaves_nothing(table):
    with open_state(table.state) as database:
        database.put("padding", bytes(2_000_000))  # more than the line holds
    before = files_beside_the_data(table)
    for begin in (
        lambda: begin_an_upload(table, 1_000_000),
        lambda: connect(table.url, "/api/owner/backup", buffer=1024, token=table.keys["owner_key"]),
    ):
        with begin():
            eventually(lambda: nameless_files(table))
        eventually(lambda: not nameless_files(table))
    with begin_an_upload(table, 1_000_000):
        eventually(lambda: nameless_files(table))
        table.pull_the_plug()
    assert files_beside_the_data(table) == before


def test_what_a_power_cut_left_half_written_goes_at_the_next_start(tmp_path):
    (tmp_path / "backups").mkdir()
    left = [tmp_path / ".unfinished-upload-x1", tmp_path / "backups" / ".unfinished-x2"]
    for file in left:
        file.write_bytes(b"half")
    for as_daemon in (False, True):  # a command may run beside the table that is writing them
        with open_state(tmp_path, as_daemon=as_daemon):
            assert [file.exists() for file in left] == [not as_daemon] * 2


def test_only_the_disks_room_limits_a_backup(table):
    free = shutil.disk_usage(table.state).free
    with begin_an_upload(table, free) as line:
        assert line.recv(100).startswith(b"HTTP/1.1 413")
    status, said = table.owner("/may-restore", {"size": free})
    assert (status, "free some space" in said["reason"]) == (413, True)
    with begin_an_upload(table, free // 8):
        assert eventually(lambda: nameless_files(table))


def test_the_games_that_are_not_saved_are_in_a_backup_and_no_restore_loses_them(table, tmp_path):
    earlier = table.owner("/backup")[1]
    table.let_its_files_grow(False)
    table.daemon.send("start liars-dice", "unsaved", "start liars-dice", "leave 1")
    assert (table.owner()[1]["unsaved"], len(table.ask("/api/games")[1]["games"])) == (True, 1)
    assert [table.owner(*asked)[0] for asked in (("/backup",), ("/restore", earlier))] == [507, 507]
    assert table.owner("/orders", {"do": "new-key", "code": "owner"})[0] == 409

    table.let_its_files_grow(True)
    (tmp_path / "backup").write_bytes(table.owner("/backup")[1])
    with closing(Database([open_backup(tmp_path / "backup", "it")])) as backup:
        assert [game.winner for game in held_by(backup)[1]] == [2]
    assert table.owner("/restore", earlier)[0] == 200
    table.daemon.until(lambda: len(table.daemon.told("ready")) == 2)
    with open_state(table.state / "replaced-1") as kept:
        assert [game.winner for game in held_by(kept)[1]] == [2]


@pytest.mark.parametrize("ailment", [fill, remount])
def test_a_backup_is_made_where_no_disk_takes_a_byte(small_disk, tmp_path, monkeypatch, ailment):
    with open_state(state := small_disk / "state") as database:
        Table(2, database=database).console("start liars-dice", "leave 1")
    monkeypatch.setattr("tempfile.tempdir", str(small_disk))
    ailment(small_disk)
    with open_state(state, as_daemon=True) as database:
        database.saving = False
        Table(2, database=database, enrolled=[]).console("start liars-dice", "leave 2")
        with (
            backup_to_send(state, database.unsaved()) as file,
            open_sent_backup(file, "it", tmp_path) as sent,
        ):
            assert [game.winner for game in held_by(Database([sent]))[1]] == [2, 1]
    mend(small_disk)
    assert not list(small_disk.rglob(".unfinished*"))

"""No way back to older data brings back a key or a token that has ended."""

import shutil
from contextlib import closing
from io import BytesIO

import pytest

from firmware_host.model.entries import Seated
from firmware_host.storage import FILES, FULL, Unavailable, repair, revoked
from firmware_host.storage.backups import write_backup
from firmware_host.storage.database import Database
from firmware_host.storage.files import open_copy
from firmware_host.storage.folder import open_state
from firmware_host.storage.register import Register
from firmware_host.storage.restoring import restore
from firmware_host.storage.settings import Keys, Settings
from firmware_host.web.keys import keys_of
from tests.table import Table

OLD, NEW = Keys("oldjoin", "oldowner"), Keys("newjoin", "newowner")
PHONES = {2: "stayed", 3: "came"}


@pytest.fixture
def state(tmp_path):
    """With all of it as it was before in `old`, and that as a backup of the kind that had keys."""
    with open_state(state := tmp_path / "state") as database:
        Table(3, database=database)
        (settings := Settings(database)).save_keys(OLD)
        for seated in (Seated(1, "freed"), Seated(2, "stayed"), Seated(3, "replaced")):
            settings.save_phone(seated)
    shutil.copytree(state, tmp_path / "old")
    (state / "backups").mkdir()
    shutil.copy(state / FILES[0], state / "backups" / "0001-enrolment.sqlite3")
    with open_state(state) as database:
        (settings := Settings(database)).save_keys(NEW)
        for seated in (Seated(1), Seated(3, "came")):
            settings.save_phone(seated)
    return state


def credentials(state):
    with open_state(state, as_daemon=True) as database:
        assert Register(database).tags()
        return keys_of(Settings(database)), Settings(database).phones()


def are_fresh(keys):
    return {keys.join, keys.owner}.isdisjoint({OLD.join, OLD.owner})


def lose(state, *names):
    for name in names:
        (state / name).write_bytes(b"not a database" * 100)


@pytest.mark.parametrize("lost", FILES)
def test_the_loss_of_one_copy_locks_nobody_out(state, lost):
    lose(state, lost)
    assert credentials(state) == (NEW, PHONES)


@pytest.mark.parametrize("can_repair", [True, False])
def test_the_last_backup_gives_no_key_and_no_token(state, monkeypatch, can_repair):
    def no_room(*_):
        raise Unavailable(FULL, "there is no room")

    lose(state, *FILES)
    shutil.rmtree(state / revoked.FOLDER)  # as if an earlier release had revoked them
    if not can_repair:
        monkeypatch.setattr(repair, "_repair", no_room)
    keys, phones = credentials(state)
    assert (are_fresh(keys), phones) == (True, {})


@pytest.mark.parametrize(("stale", "lost"), [(FILES, ()), (FILES[:1], FILES[1:]), (FILES[1:], FILES[:1])])
def test_a_copy_that_has_lost_its_last_changes_gives_none_that_has_ended(state, stale, lost):
    for name in stale:
        shutil.copy(state.with_name("old") / name, state)
    lose(state, *lost)
    keys, phones = credentials(state)
    assert (are_fresh(keys), phones) == (True, {2: "stayed"})
    assert credentials(state) == (keys, phones)


def test_a_restore_keeps_the_present_ones_and_brings_none_that_has_ended(state):
    backup = (state.with_name("old") / FILES[0]).read_bytes()
    restore(state, BytesIO(backup), "it")
    assert credentials(state) == (NEW, PHONES)
    lose(state, *FILES)
    for whose in (None, "backup"):
        restore(state, BytesIO(backup), "it", whose)
        keys, phones = credentials(state)
        assert (are_fresh(keys), phones) == (True, {})


def test_a_seat_that_is_freed_while_nothing_is_saved_stays_free(state):
    with open_state(state) as database:
        database.saving = False
        Settings(database).save_phone(Seated(2))
    assert credentials(state) == (NEW, {3: "came"})


def test_a_change_that_is_refused_revokes_nothing(state):
    with open_state(state) as database:
        for copy in database.copies:
            copy.execute("PRAGMA query_only = ON")
        with pytest.raises(Unavailable):
            Settings(database).save_keys(Keys("third", "fourth"))
        Settings(database).save_news("")
    assert credentials(state) == (NEW, PHONES)


def test_a_backup_holds_no_owners_key_and_no_token(state, tmp_path):
    write_backup(state, file := tmp_path / "backup")
    with closing(Database([open_copy(file)])) as backup:
        assert (Settings(backup).keys(), Settings(backup).phones()) == (None, {})
    assert NEW.owner.encode() not in file.read_bytes()

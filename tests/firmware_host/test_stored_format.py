"""Today's format, the room that a game takes in it, and the upgrade from format 4."""

import random
import re
import shutil
import sqlite3
from contextlib import closing

import pytest

from firmware_host.history.archive import Archive
from firmware_host.model.entries import Ended
from firmware_host.storage import FILES, news
from firmware_host.storage.backups import newest_first, write_backup
from firmware_host.storage.database import Database
from firmware_host.storage.files import open_copy
from firmware_host.storage.folder import open_state
from firmware_host.storage.journal import LINES_IN_A_ROW, Journal
from firmware_host.storage.settings import Settings
from tests.command import complaint, liars_table
from tests.decay import contents, held_by, lay_out, lay_out_two_copies, lines_of
from tests.table import Table


@pytest.fixture
def old(tmp_path):
    lay_out_two_copies(tmp_path / "state")
    return tmp_path / "state"


def in_the_file(file, sql):
    with closing(sqlite3.connect(file, isolation_level=None)) as database:
        return database.execute(sql).fetchall()


def lose_entry(file, place):
    in_the_file(file, f"UPDATE rows SET checksum = 0 WHERE key = 'journal/0000002/{place:06}'")


def test_a_long_game_takes_little_room_as_soon_as_it_has_ended(tmp_path):
    with open_state(tmp_path) as database:
        table = Table(4, database=database).start_by_console("why-you-lying")
        table.play_out(random.Random(1))
        assert len(lines_of(database)) > LINES_IN_A_ROW
    assert max((tmp_path / name).stat().st_size for name in FILES) <= 40 * 1024


def test_a_state_folder_of_format_5_opens_with_its_dealt_hands(tmp_path):
    lay_out(tmp_path / "state", 5)
    with open_state(tmp_path / "state", as_daemon=True) as database:
        assert [game.winner for game in Archive(database).summaries()] == [2]
        hands = Table(2, database=database, enrolled=[]).referee.night.match.hands
    assert {seat: " ".join(hand) for seat, hand in hands.items()} == {
        1: "queen king king joker",
        2: "queen king ace ace joker",
    }


def test_no_command_shows_a_hand_of_the_game_in_play(tmp_path):
    state = lay_out(tmp_path / "state", 5).parent
    shutil.copy(state / FILES[0], state / FILES[1])
    told = [complaint(liars_table(verb, 2, "--state", state)) for verb in ("export", "history")]
    assert all("still in play" in words for words in told)
    told.append(liars_table("history", "--json", "--state", state).stdout)
    with open_state(state) as database:
        table = Table(2, database=database, enrolled=[])
        table.rewrite_the_journal(lambda _, line: line.replace(b'"hands":{"1":[', b'"hands":{"1":[7,'))
    told.append(complaint(liars_table("export", 2, "--state", state)))
    assert "cannot be read" in told[-1]
    assert not re.search(r"\b(queen|king|ace|joker)", " ".join(told))


def test_format_4_is_upgraded_line_for_line_and_its_game_goes_on(old):
    lines = in_the_file(old / FILES[0], "SELECT value FROM rows WHERE key LIKE 'journal/%' ORDER BY key")
    before = (old / FILES[0]).read_bytes()
    with open_state(old, as_daemon=True) as database:
        assert [(line,) for line in lines_of(database)] == lines
        settings = Settings(database)
        assert (settings.news(), settings.preferences().mute, settings.keys().owner) == ("", True, "owner")
        Table(3, database=database, enrolled=[]).play_out(random.Random(0))
        assert [bool(game.winner) for game in Archive(database).summaries()] == [True, True]
    assert [in_the_file(old / name, "PRAGMA user_version") for name in FILES] == [[(5,)]] * 2
    (kept,) = newest_first(old)
    assert (kept.name, kept.read_bytes(), list(old.glob("damaged*"))) == ("0001-format-4.sqlite3", before, [])


@pytest.mark.parametrize(
    ("lost", "told"),
    [(([3], []), news.REPAIRED), (([], [65]), news.REPAIRED), (([3], [4]), news.PARTLY_LOST)],
)
def test_each_copy_of_format_4_fills_the_gaps_of_the_other(old, lost, told):
    entries = contents(old)[1][-1].entries
    for name, places in zip(FILES, lost, strict=True):
        for place in places:
            lose_entry(old / name, place)
    with open_state(old) as database:
        assert Settings(database).news() == told
    for name in FILES:
        with closing(Database([open_copy(old / name)])) as alone:
            assert held_by(alone)[1][-1].entries == entries + [Ended()] * (told == news.PARTLY_LOST)


def test_an_entry_that_both_copies_of_format_4_have_lost_comes_from_a_backup(old):
    entries = contents(old)[1][-1].entries
    (old / "backups").mkdir()
    write_backup(old, old / "backups" / "0001-enrolment.sqlite3")
    for name in FILES:
        lose_entry(old / name, 3)
    with open_state(old) as database:
        assert Journal(database).game(2).entries == [*entries, Ended()]


def test_with_no_backup_that_game_is_not_passed_off_as_a_shorter_one(old):
    for name in FILES:
        lose_entry(old / name, 3)
    with open_state(old) as database:
        assert (Journal(database).in_play(), [game.number for game in Archive(database).summaries()]) == (
            None,
            [1],
        )

"""A full card, a damaged database, and backups."""

import json
import os
import resource
import sqlite3
from contextlib import closing, contextmanager

import pytest

from firmware_host.games import dealer_of
from firmware_host.storage import recovery
from firmware_host.storage.backups import back_up, newest_first, reading
from firmware_host.storage.database import open_state
from firmware_host.storage.journal import Journal
from firmware_host.storage.register import Register
from tests.command import Running, complaint, liars_table, make_table
from tests.gallery import HANDS
from tests.table import Table, liars_deck, why_you_lying

DECK = dealer_of("liars-deck").box(2)


@contextmanager
def read_only(table):
    table.database.execute("PRAGMA query_only = ON")
    record, before = table.journal.games_begun() and table.record, len(table.events())
    yield
    assert {event["event"] for event in table.events()[before:]} - {"prompt", "menu"} == {"refused"}
    assert all("Not saved" in table.screen(seat) for seat in table.views)
    assert (table.journal.games_begun() and table.record) == record
    table.database.execute("PRAGMA query_only = OFF")


def test_each_move_is_refused_and_the_same_press_then_makes_it():
    table = liars_deck(2, bullets=(1, 1))
    table.tap(1, "ace")
    for seat, button, event in ((1, "ok", "played"), (2, "liar", "verdict"), (1, "ok", "shot")):
        with read_only(table):
            table.press(seat, button)
            table.watch()
        assert table.hammers == []
        table.press(seat, button)
        table.watch()
        assert len(table.events(event)) == 1


def test_a_reveal_keeps_its_cards_and_comes_by_itself_when_it_can():
    table = why_you_lying()
    table.console("bid 1 5 fish 0 legs", "press 2 liar")
    with read_only(table):
        table.reveal(HANDS)
    table.wait(10)
    assert len(table.events("verdict")) == 1


@pytest.mark.parametrize("reader", ["pn532", "lines"])
@pytest.mark.parametrize("later", [0, 1, 2, 3, 4])
def test_a_reveal_that_is_shown_again_before_the_retry_is_judged_once(reader, later):
    table = why_you_lying(readers=dict.fromkeys(HANDS, reader))
    table.console("bid 1 5 fish 0 legs", "press 2 liar")
    with read_only(table):
        table.reveal(HANDS)
    table.wait(later)
    if table.step(1) == "reveal":
        table.press(1, "next")
        table.tap(1, *HANDS[1])
    table.wait(10)
    assert (len(table.events("verdict")), table.tunes[-1] in ("lie", "truth")) == (1, True)


@pytest.mark.parametrize("line", ["undo", "misdeal", "leave 2", "end", "bid 2 6 fish 0 legs", "press 3 liar"])
def test_nothing_changes_that_is_not_stored(line):
    table = why_you_lying()
    table.bid(1, "5 fish 0 legs")
    with read_only(table):
        table.console(line)
    assert table.asked_to("bid") == [2]
    assert "refused" not in [event["event"] for event in table.console(line)]


def test_the_lobby_keeps_no_game_name_or_card_that_is_not_stored():
    table = Table(2, enrolled=[])
    with read_only(table):
        table.spell(1, "Al")
        table.console("start liars-deck")
        table.ask_for(1, "Enrol cards", "Liar's Deck:").ok(1)
        table.present(1, DECK[0])
    assert (table.views[1].me.name, table.asked_to("lobby"), table.referee.night.decks.enrolled) == (
        "Ann",
        [1, 2],
        {},
    )
    assert table.backups == []


def test_the_real_daemon_plays_on_once_its_files_may_grow_again(tmp_path):
    with Running(make_table(tmp_path, DECK)) as table:
        table.send("start liars-deck", "press 1 ok")
        (seat,) = table.asked_to("play")
        table.send(f"tap {seat} {DECK[0].uid}")
        for size, event in ((0, "refused"), (0, "refused"), (resource.RLIM_INFINITY, "played")):
            resource.prlimit(table.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))
            assert table.send(f"press {seat} ok")[0]["event"] == event
    assert sum("Cannot store" in line for line in table.log) == 1


@pytest.mark.parametrize(
    "spoil", ['replace(entry, \'"seat":1,"cards"\', \'"seat":2,"cards"\')', "'{'", "x'ff'"]
)
def test_a_game_that_no_longer_replays_is_closed_with_a_message(spoil):
    table = liars_deck()
    table.play(1, "ace")
    table.database.execute(f"UPDATE journal SET entry = {spoil} WHERE seq = (SELECT max(seq) FROM journal)")
    table.power_cut(play_on=False)
    assert ("could not be resumed" in table.screen(1), table.journal.in_play()) == (True, None)
    table.power_cut()
    assert (len(table.events("notice")), table.start_by_console("liars-deck").journal.in_play()) == (1, 2)


DAMAGE = {
    "overwritten": lambda data: b"not a database" * 100,
    "emptied": lambda data: b"",
    "a column renamed": lambda data: data.replace(b" at REAL", b" a4 REAL"),
    "cut short": lambda data: data[:6000],
    "a page lost": lambda data: data[:4096] + b"\xff" * 4096 + data[8192:],
    "an index lost": lambda data: data[:8192] + bytes(4096) + data[12288:],
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_database_is_set_aside_and_the_cards_come_from_the_newest_good_backup(tmp_path, damage):
    arguments, state = make_table(tmp_path, DECK), tmp_path / "state"
    (state / "backups" / "0002-enrolment.sqlite3").write_bytes(b"torn" * 999)
    (state / "backups" / "0003-enrolment.sqlite3").symlink_to("unreadable")
    (state / "table.sqlite3").write_bytes(spoilt := DAMAGE[damage]((state / "table.sqlite3").read_bytes()))
    with Running(arguments) as table:
        assert "last backup" in table.told("notice")[0]["text"]
    assert (state / "damaged-1" / "table.sqlite3").read_bytes() == spoilt
    assert len(liars_table("cards", "export", "--state", state).stdout.splitlines()) == 1 + len(DECK)
    with Running(arguments) as table:
        assert table.told("notice") == []


def test_with_no_backup_it_starts_empty_and_says_so(tmp_path):
    (tmp_path / "state").mkdir()
    (tmp_path / "state" / "table.sqlite3").write_bytes(b"junk" * 999)
    assert "Start the table" in complaint(liars_table("stats", "--state", tmp_path / "state"))
    with Running(make_table(tmp_path)) as table:
        assert "no backup" in table.told("notice")[0]["text"]


def test_a_large_database_is_checked_whole_once_somebody_has_met_damage(tmp_path, monkeypatch):
    make_table(tmp_path, DECK)
    state, file = tmp_path / "state", tmp_path / "state" / "table.sqlite3"
    monkeypatch.setattr(recovery, "_CHECKED_AT_EVERY_START", 0)
    file.write_bytes(file.read_bytes()[:-4096] + bytes(4096))
    for set_aside in (False, True):
        with open_state(state, as_daemon=True) as database:
            assert (len(Register(database).tags()), (state / "damaged-1").exists()) == (len(DECK), set_aside)
        assert liars_table("stats", "--state", state).returncode == (not set_aside)


def test_enrolment_at_the_table_is_backed_up(tmp_path):
    with Running(make_table(tmp_path)) as table:
        table.send("menu 1", *["press 1 ok"] * 3, f"tap 1 {DECK[0].uid}", f"tap 1 {DECK[1].uid}")
        table.write("quit")
        table.process.wait()
    with closing(sqlite3.connect(newest_first(tmp_path / "state")[0])) as backup:
        assert len(Register(backup).tags()) == 2


def test_a_read_only_card_is_read_with_its_log_and_left_as_it_is(tmp_path, monkeypatch):
    with Running(make_table(tmp_path, DECK)) as table:
        table.send("start liars-deck")
    before = {file: file.read_bytes() for file in (tmp_path / "state").glob("table*")}
    monkeypatch.setattr(os, "access", lambda *_: False)
    with reading(tmp_path / "state") as database:
        assert Journal(database).in_play() == 1
    assert {file: file.read_bytes() for file in (tmp_path / "state").glob("table*")} == before


def test_ten_backups_of_each_kind_are_kept(tmp_path):
    with open_state(tmp_path) as database:
        for kind in ("format-2", *["enrolment"] * 12):
            back_up(database, tmp_path, kind)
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
    assert (file.read_bytes(), {*state.rglob("*")} - {*before}) == (b"text", {state / "daemon.lock"})
    assert "nothing to back up" in complaint(liars_table("backup", tmp_path / "new", "--state", file))

"""A card that takes no more, and a game that no longer replays."""

import random
import sqlite3
from contextlib import closing, contextmanager

import pytest

from benchmarks.box import box_of
from firmware_host.history.archive import Archive
from firmware_host.storage import FILES
from firmware_host.storage.database import Database
from firmware_host.storage.folder import open_state
from tests.command import Running, make_table
from tests.gallery import HANDS
from tests.table import Table, liars_deck, why_you_lying

DECK = box_of("liars-deck", 2)


@contextmanager
def read_only(table):
    table.make_the_card_read_only()
    record, before = table.journal.games_begun() and table.record, len(table.events())
    yield
    assert {event["event"] for event in table.events()[before:]} - {"prompt", "menu"} == {"refused"}
    assert all("Not saved" in table.screen(seat) for seat in table.views)
    assert (table.journal.games_begun() and table.record) == record
    table.make_the_card_read_only(False)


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
        for may, event in ((False, "refused"), (False, "refused"), (True, "played")):
            table.let_its_files_grow(may)
            assert table.send(f"press {seat} ok")[0]["event"] == event
    assert sum("Cannot store" in line for line in table.log) == 1


@pytest.mark.parametrize(
    "spoil",
    [lambda row: row.replace(b'"seat":1,"cards"', b'"seat":2,"cards"'), lambda _: b"0 {", lambda _: b"\xff"],
)
def test_a_game_that_no_longer_replays_is_closed_with_a_message(spoil):
    table = liars_deck()
    table.play(1, "ace")
    table.rewrite_the_journal(lambda _, row: spoil(row) if b'"play"' in row else row)
    table.power_cut(play_on=False)
    assert ("could not be resumed" in table.screen(1), table.journal.in_play()) == (True, None)
    table.power_cut()  # before anybody has read it
    table.power_cut()
    assert (len(table.events("notice")), table.start_by_console("liars-deck").journal.in_play()) == (2, 2)


def on_a_read_only_card(table):
    table.make_the_card_read_only()
    table.power_cut(play_on=False)
    return table


def test_it_starts_on_a_read_only_card_says_so_and_plays_without_saving():
    table = on_a_read_only_card(Table(2))
    assert "Nothing can be saved: the disk is read-only" in table.screen(2)
    table.ok(1)
    table.wait(5)
    assert "Nothing is being saved" in table.screen(2)
    table.start("liars-dice", [1, 2])
    table.play_out(random.Random(0))
    assert (
        len(table.events("won")),
        table.events("refused"),
        list(table.database.scan("journal/", "k")),
    ) == (1, [], [])


def test_whoever_would_rather_wait_can_still_choose_it_from_the_menu_in_mid_game():
    table = on_a_read_only_card(liars_deck(2))
    table.press(1, "next")
    table.watch()
    table.play(1, "ace")
    assert ("Not saved" in table.screen(1), table.events("played")) == (True, [])
    table.ask_for(2, "Play without saving").ok(2)
    assert not table.referee.night.unsaved
    table.hold_ok(2)
    table.ok(1)
    assert len(table.events("played")) == 1


def test_what_was_played_unsaved_is_stored_at_the_next_game_once_the_card_allows():
    table = on_a_read_only_card(Table(2))
    table.console("unsaved", "start liars-dice", "leave 1", "start liars-dice", "leave 2")
    table.make_the_card_read_only(False)
    table.console("start liars-deck")
    table.wait(5)
    assert table.last("notice")["text"] == "The table is saving again"
    assert [game.winner for game in Archive(Database(table.database.copies)).summaries()] == [2, 1]
    with read_only(table):
        table.ok(1)


def test_a_table_that_can_save_does_not_offer_to_do_without():
    table = liars_deck(2)
    with read_only(table):
        table.play(1, "ace")
    table.ok(1)
    table.menu(2)
    assert "unsaved" not in [option.id for option in table.referee.seat(2).page.options]
    assert table.console("unsaved")[0]["event"] == "refused"


def test_another_writers_lock_is_not_waited_for_and_is_named(tmp_path, caplog):
    with (
        open_state(tmp_path, as_daemon=True) as database,
        closing(sqlite3.connect(tmp_path / FILES[0])) as other,
    ):
        table = Table(2, database=database)
        other.execute("BEGIN IMMEDIATE")
        assert "another program" in table.console("start liars-dice")[0]["reason"]
        assert [next(copy.execute("PRAGMA busy_timeout")) for copy in database.copies] == [(200,)] * 2
        assert ("another program" in caplog.text, "disk" in caplog.text) == (True, False)
        other.rollback()
        assert table.console("start liars-dice")[0]["event"] == "round"

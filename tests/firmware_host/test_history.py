import json
import random

import pytest
from msgspec.structs import replace

from firmware_host.games import GAMES
from firmware_host.history.archive import Archive
from firmware_host.history.steps import steps
from firmware_host.history.story import story
from firmware_host.model.game import best_bluff
from firmware_host.model.onlooker_view import Wins
from firmware_host.storage import FILES
from firmware_host.storage.database import Database
from firmware_host.storage.files import write_copy
from firmware_host.storage.folder import open_state
from tests.command import complaint, liars_table
from tests.gallery import HANDS
from tests.table import Table, liars_deck, why_you_lying


@pytest.fixture
def state(tmp_path):
    """Ann loses a game, one is ended, and a third is in play."""
    table = liars_deck(2, bullets=(1, 1), names=("Ann", "[b]\u674e"))
    table.play(1, "king", "ace")
    table.play(2, "queen")
    table.play(1, "king")
    table.console(
        "press 2 liar", "press 1 ok", "start why-you-lying", "end", "start liars-deck", "press 1 ok"
    )
    table.play(table.asked_to("play")[0], "ace")
    for name in FILES:
        write_copy(tmp_path / name, *table.database.everything())
    return tmp_path


def test_history_lists_the_finished_games_and_tells_one_with_its_cards_open(state):
    games = json.loads(liars_table("history", "--json", "--state", state).stdout)["games"]
    assert [(game["number"], game["winner"]) for game in games] == [
        (1, {"seat": 2, "name": "[b]\u674e"}),
        (2, None),
    ]
    assert len(liars_table("history", "--state", state).stdout.splitlines()) == 3
    assert "(ended)" in liars_table("history", "--last", 1, "--state", state).stdout.splitlines()[1]
    words = liars_table("history", 1, "--state", state).stdout
    assert all(
        part in words for part in ("Ann plays 2 cards: king and ace.", "called: Ann passed off king, ace")
    )
    assert "still in play" in complaint(liars_table("history", 3, "--state", state))
    assert "no game 4" in complaint(liars_table("history", 4, "--json", "--state", state))


def test_stats_count_nothing_of_the_game_in_play(state):
    players = json.loads(liars_table("stats", "--json", "--state", state).stdout)["players"]
    figures = ("games", "wins", "claims", "bluffs", "caught", "challenges", "right", "caught_rate")
    assert [[player[key] for key in figures] for player in players] == [
        [1, 1, 1, 0, 0, 1, 1, None],
        [1, 0, 2, 2, 1, 0, 0, 0.5],
    ]
    assert "1 of 2 (50%)" in liars_table("stats", "--game", "liars-deck", "--state", state).stdout


def test_an_empty_table_has_an_empty_history(tmp_path):
    for verb in ("history", "stats"):
        assert "No game" in liars_table(verb, "--state", tmp_path).stdout


def test_a_bid_that_passed_is_judged_by_the_hands_and_the_wilds_of_its_moment():
    table = why_you_lying()
    bids = ("1 6 chicken 4 wings", "2 6 chicken 6 wings why", "3 7 fish 30 wings", "4 8 fish 30 wings")
    table.console(*(f"bid {bid}" for bid in bids), "press 1 liar")
    table.reveal(HANDS)
    claims = GAMES["why-you-lying"].story.claims(table.referee.night.match.made, {})
    assert [(claim.bluff, claim.challenger) for claim in claims] == [
        (False, None),
        (True, None),
        (True, None),
        (True, 1),
    ]
    assert best_bluff(claims).words == "bid 30 wings when the hands held 12"


def test_a_games_length_leaves_out_the_clocks_jumps():
    table = Table(2)
    table.console("start liars-deck", "press 1 ok", "misdeal", "leave 1")
    times = (100, 100, 100, 130, 50, 50, 9_000_000)
    table.rewrite_the_journal(lambda number, row: b"%d %s" % (times[number - 1], row.partition(b" ")[2]))
    assert Archive(table.database).summary(1).seconds == 30


@pytest.mark.parametrize("game", GAMES)
def test_the_story_and_the_filed_summary_are_what_was_told_at_the_table(game):
    table = Table(3).start_by_console(game)
    table.play_out(random.Random(0))
    archive, told = Archive(table.database), table.events()
    live, events = archive.summaries(), story(archive, 1, family=False)["events"]
    assert [event["event"] for event in events] == [
        e["event"] for e in told if e["event"] not in ("ready", "prompt")
    ]
    assert sum(player.challenges for player in live[0].players) == len(table.events("verdict"))
    table.start_by_console(game)
    table.database.copies[0].execute("DELETE FROM data WHERE key LIKE 'journal/0000001/%'")
    assert archive.summaries() == live


def test_plays_count_though_the_game_is_ended_and_a_round_that_never_began_does_not():
    table = liars_deck(2)
    table.play(1, "ace")
    table.console("misdeal", "press 1 ok")
    table.play(1, "joker")
    table.console("end")
    summary = Archive(table.database).summary(1)
    assert (summary.players[0].claims, summary.players[0].bluffs, summary.rounds) == (1, 0, 2)
    table.console("start liars-deck", "misdeal", "leave 1")
    assert Archive(table.database).summary(2).rounds == 0


@pytest.mark.parametrize(
    "spoil", [(b"rounds", b"roundz"), (b"liars", b"lyars"), (b'winner":2', b'winner":7')]
)
def test_a_spoilt_summary_is_made_again(state, spoil):
    with open_state(state) as database:
        whole = Archive(database).summaries()
        for key, summary in database.under("figures/").items():
            database.put(key, summary.replace(*spoil))
        assert Archive(database).summaries() == whole


def test_a_finished_game_that_is_spoilt_is_left_out_and_not_closed_again():
    table = Table(2)
    table.console("start liars-deck", "leave 1")
    table.rewrite_the_journal(lambda number, row: b'0 "\xff"' if number == 2 else row)
    table.power_cut()
    assert (table.events("notice"), Archive(table.database).summaries()) == ([], [])


def test_a_past_game_shows_the_true_card_in_place_of_a_misread_one_and_each_pull():
    table = liars_deck(2, bullets=[1, 6])
    table.play(1, "queen")
    table.liar(2)
    table.ask_for(1, "Show the cards again", second=2).play(1, "king")
    table.ok(1)
    *_, shown, pull, end = steps(table.journal.game(1), family=False)
    assert (shown.seats[0].cards, pull.revolver, pull.middle.headline) == (("king",), "bang", "BANG!")
    assert end.middle.headline == "Bob wins!"


def test_tonights_wins_outlast_a_seat_that_is_taken_out_of_the_config():
    table = Table(3)
    table.console("start liars-dice", "leave 2", "leave 3")
    table.setup = replace(table.setup, names={1: "Ann", 2: "Bob"})
    del table.kinds[3], table.lying[3]
    table.power_cut()
    table.ask_for(1, "Mute").power_cut()
    assert table.referee.onlookers().standings[0] == Wins("Ann", 1)
    table.console("start liars-dice", "leave 2")
    assert table.referee.onlookers().standings[0] == Wins("Ann", 2)


@pytest.fixture(scope="module")
def long_history():
    """Of 230 games. Ann leaves each of Liar's Dice, and her namesake each of Liar's Deck."""
    table = Table(2, names=("Ann", "ann"))
    for number in range(1, 231):
        table.console(*(("start liars-dice", "leave 1") if number % 5 else ("start liars-deck", "leave 2")))
    return table.database


def wins_in(stats):
    return stats.games, {player.name: player.wins for player in stats.players}


def test_the_stats_of_a_long_history_read_only_its_last_games(long_history, monkeypatch):
    under, read = long_history.under, []
    monkeypatch.setattr(long_history, "under", lambda *a, **k: read.extend(rows := under(*a, **k)) or rows)
    archive = Archive(long_history)
    assert wins_in(archive.stats()) == (230, {"ann": 184, "Ann": 46})
    assert wins_in(archive.stats("liars-deck")) == (46, {"Ann": 46, "ann": 0})
    assert wins_in(archive.stats("why-you-lying")) == (0, {})
    assert min(key for key in read if key.startswith("figures/")) == "figures/0000201"
    assert [game.number for game in archive.summaries("liars-deck", last=2)] == [225, 230]
    assert min(key for key in read if key.startswith("figures/")) == "figures/0000131"
    assert [game.number for game in archive.summaries()] == list(range(1, 231))


@pytest.mark.parametrize("spoil", [(b"wins", b'wins":"'), (b'"up_to":200', b'"up_to":300')])
def test_totals_that_are_spoilt_or_count_lost_games_are_made_again(long_history, spoil):
    totals = long_history.get("figures-in-all")
    spoilt = Database(long_history.copies, unsaved={"figures-in-all": totals.replace(*spoil)})
    assert wins_in(Archive(spoilt).stats()) == (230, {"ann": 184, "Ann": 46})

"""The manual's example, added to a copy of the product and played there."""

import subprocess
import sys
from collections import Counter

import pytest

from benchmarks.box import box_of
from firmware_host import games
from firmware_host.cards.card_list import write_card_list
from firmware_host.model.inputs import Offered, Touch
from firmware_host.outputs.oled import draw
from tests import example_game
from tests.command import ROOT, Running, json_lines, liars_table, make_table
from tests.every_game import EVERY_GAME, EXAMPLE
from tests.piles import present_piles
from tests.table import Table

OURS, THEIRS = box_of(EXAMPLE.name, 3), box_of("liars-deck", 3)
OUR_QUEEN, OUR_JACK, THEIR_QUEEN = OURS[0], OURS[-1], THEIRS[0]


@pytest.fixture
def product(tmp_path, monkeypatch):
    """Commands run in the copy."""
    monkeypatch.setattr("tests.command.ROOT", copy := example_game.add_to_a_copy(tmp_path / "product"))
    return copy


def test_it_passes_the_projects_checks(product):
    (product / "pyproject.toml").write_text((ROOT / "pyproject.toml").read_text())
    for check in (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"]):
        done = subprocess.run(
            [sys.executable, "-m", *check, *example_game.CODE], cwd=product, capture_output=True
        )
        assert done.returncode == 0, done.stdout.decode()


def test_its_queens_are_listed_apart_from_those_of_liars_deck(product, tmp_path):
    cards = (
        "uid,deck,card\n"
        "04A1B2C3D4E501,All Queens,all-queens/queen\n"
        "04A1B2C3D4E502,All Queens,all-queens/jack\n"
        "04A1B2C3D4E503,bar,queen\n"
    )
    state = ("--state", tmp_path / "state")
    assert liars_table("cards", "import", "-", *state, stdin=cards).stdout == "Enrolled 3 cards.\n"
    assert liars_table("cards", "export", *state).stdout == cards
    assert liars_table("cards", "list", *state).stdout.splitlines() == [
        "bar (Liar's Deck): 1 card; lacks 5 queens, 6 kings, 6 aces, 2 jokers",
        "All Queens: 2 cards; lacks 8 queens, 8 jacks",
    ]


def test_a_card_list_means_the_same_wherever_the_game_stands_in_the_list(product, tmp_path):
    with (product / example_game.THE_LIST).open("a") as listed:
        listed.write("GAMES = dict(reversed(GAMES.items()))\n")
    cards, state = write_card_list([OUR_QUEEN, THEIR_QUEEN]), ("--state", tmp_path / "state")
    liars_table("cards", "import", "-", *state, stdin=cards)
    assert liars_table("cards", "export", *state).stdout == cards


def test_a_whole_game_through_the_console_and_then_in_the_history(product, tmp_path):
    def deal(table):
        table.send(f"press {table.asked_to('deal')[0]} ok")

    def counts(table, tag):
        (seat,) = table.asked_to("play")
        table.send(f"tap {seat} {tag.uid}")
        return table.prompts[seat] == ("play", 1)

    def play_and_be_called(table, tag):
        assert counts(table, tag)
        (seat,) = table.asked_to("play")
        table.send(f"press {seat} ok")
        (caller,) = table.asked_to("play")
        table.send(f"press {caller} liar")
        return {"event": "verdict", "accused": seat, "challenger": caller, "lie": tag.card == "jack"}

    with Running(make_table(tmp_path, [*OURS, *THEIRS], ports=[None] * 3)) as table:
        table.send("start all-queens")
        verdicts = []
        for tag in (OUR_QUEEN, OUR_JACK):
            deal(table)
            assert not counts(table, THEIR_QUEEN)
            verdicts.append(play_and_be_called(table, tag))
        assert table.told("verdict") == verdicts
        assert table.told("won") == [{"event": "won", "seat": verdicts[-1]["challenger"]}]
        told = table.told("round", "played", "challenged", "verdict", "won")

        table.send("start liars-deck")
        deal(table)
        assert (counts(table, OUR_QUEEN), counts(table, THEIR_QUEEN)) == (False, True)

    state = ("--state", tmp_path / "state")
    record = liars_table("export", 1, *state).stdout
    assert json_lines(liars_table("replay", "--json", "-", stdin=record).stdout) == told
    assert "All Queens" in liars_table("history", *state).stdout
    for story in (liars_table("history", 1, *state), liars_table("replay", "-", stdin=record)):
        assert ("It is a queen" in story.stdout, "It is a jack" in story.stdout) == (True, True)
    (stats,) = json_lines(liars_table("stats", "--json", "--game", "all-queens", *state).stdout)
    totals = [
        sum(player[each] for player in stats["players"]) for each in ("wins", "challenges", "right", "claims")
    ]
    assert totals == [1, 2, 1, 0]


def test_simulated_players_play_it_on_emulated_hardware(product, tmp_path):
    story = liars_table("simulate", "all-queens", "--fast", "--seed", 1, "--record", tmp_path / "game").stdout
    assert story.endswith("wins the game!\n")
    assert liars_table("replay", tmp_path / "game").stdout.splitlines()[1:] == story.splitlines()[1:]


def test_it_is_enrolled_from_the_menu_and_its_screens_say_why_a_card_does_not_count():
    table = Table(2, games=EVERY_GAME, enrolled=THEIRS)
    table.handle(Touch(1, Offered("all-queens", {"cards": "tagged"})))
    assert "Enrol 18 more cards" in table.screen(1)
    table.ask_for(1, "Enrol cards", "All Queens").ok(1)
    draw(table.views[1])  # its piles have no pictures
    present_piles(table, 1, OURS)
    enrolled = Counter(tag.full_name for tag in table.register.tags().values())
    assert (enrolled["all-queens/queen"], enrolled["all-queens/jack"], enrolled["queen"]) == (9, 9, 6)

    table.rigged("all-queens", {"do": "start", "opener": 1}).ok(1)
    table.tap(1, THEIR_QUEEN)
    assert "Another game's card" in table.screen(1)
    table.play(1, OUR_QUEEN)
    table.tap(2, OUR_QUEEN)
    assert "Played already" in table.screen(2)
    table.ask_for(2, "A card will not read").ok(2)
    table.liar(1)
    table.tap(2, OUR_JACK)
    assert table.last("verdict")["lie"]


def test_it_is_in_no_other_tests_lobby():
    assert list(Table().setup.games) == [folder.replace("_", "-") for folder in games._FOLDERS]

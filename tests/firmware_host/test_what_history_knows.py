"""History gives no figure that the table cannot know, and tells no verdict that was replaced."""

import json

import msgspec
import pytest

from firmware_host.history.archive import Archive
from firmware_host.history.steps import steps
from firmware_host.history.story import story
from firmware_host.storage import FILES
from firmware_host.storage.files import write_copy
from firmware_host.storage.old_formats import old_summary_key
from tests.command import json_lines, liars_table
from tests.gallery import HANDS
from tests.table import Table, why_you_lying

ANNS_PULL = {"do": "pull", "seat": 1}


def plays(seat, *cards):
    return {"do": "play", "seat": seat, "cards": cards}


def shows(*cards):
    return {"do": "show", "seat": 1, "cards": cards}


def bob_calls(**accused):
    return {"do": "challenge", "seat": 2, **accused}


def queens(table, *moves, **rules):
    """Ann opens, and either player's first pull is fatal."""
    start = {"do": "start", "opener": 1, "bullets": [1, 1]}
    return table.rigged("liars-deck", start, {"do": "table-card", "card": "queen"}, *moves, **rules)


def ann_lies_aloud(table):
    return queens(table, bob_calls(accused=1), shows("ace"), ANNS_PULL, plays="spoken")


def ann_lies_twice_and_is_caught_once(table):
    return queens(table, plays(1, "ace"), plays(2, "queen"), plays(1, "king"), bob_calls(), ANNS_PULL)


def figures(table, name):
    (stats,) = (each for each in Archive(table.database).stats().players if each.name == name)
    return stats.claims, stats.bluffs, stats.caught, stats.caught_rate, stats.challenges, stats.right


def test_spoken_plays_give_wins_and_calls_but_no_figure_for_bluffs(tmp_path):
    table = ann_lies_aloud(Table(2))
    assert (figures(table, "Ann"), figures(table, "Bob")) == ((0, 0, 0, None, 0, 0), (0, 0, 0, None, 1, 1))
    for name in FILES:
        write_copy(tmp_path / name, *table.database.everything())
    _, _, ann, why = liars_table("stats", "--state", tmp_path).stdout.splitlines()
    assert ann.split() == ["Ann", "0", "of", "1", "(0%)", "-", "-", "-"]
    assert "only where plays are tapped" in why


def test_nor_do_spoken_bids():
    table = why_you_lying(rules={"bidding": "spoken"})
    table.console("press 2 liar", "bid 1 9 chicken 4 wings")
    table.reveal(HANDS)
    table.console("end")
    assert (figures(table, "Ann"), figures(table, "Bob")) == ((0, 0, 0, None, 0, 0), (0, 0, 0, None, 1, 1))


def test_spoken_games_leave_the_bluffs_of_tapped_ones_as_they_are():
    table = ann_lies_aloud(ann_lies_twice_and_is_caught_once(ann_lies_aloud(Table(2))))
    assert (figures(table, "Ann"), figures(table, "Bob")[-2:]) == ((2, 2, 1, 0.5, 0, 0), (3, 3))


def test_a_play_with_a_card_that_did_not_read_counts_neither_called_nor_uncalled():
    unread = plays(1, "ace", "unknown"), plays(2, "queen"), plays(1, "unknown")
    table = queens(Table(2), *unread, bob_calls(), shows("king"), shows("ace"), ANNS_PULL)
    assert (figures(table, "Ann"), figures(table, "Bob")) == ((0, 0, 0, None, 0, 0), (1, 0, 0, None, 1, 1))


def filed_by_an_older_release(table):
    """It counted each spoken play that was called."""
    old = msgspec.to_builtins(Archive(table.database).summary(1), enc_hook=str)
    old["players"][0].update(claims=7, bluffs=7, caught=7)
    table.database.put(old_summary_key(1), json.dumps(old).encode())
    return table


@pytest.mark.parametrize(
    ("game", "anns"), [(ann_lies_aloud, (0, 0, 0)), (ann_lies_twice_and_is_caught_once, (2, 2, 1))]
)
def test_a_game_that_an_older_release_filed_is_counted_again(game, anns):
    table = filed_by_an_older_release(game(Table(2)))
    assert figures(table, "Ann")[:3] == anns
    table.console("start liars-dice")
    assert (list(table.database.under("figures/")), figures(table, "Ann")[:3]) == (["figures/0000001"], anns)


def test_if_its_moves_are_lost_it_keeps_its_winner_and_its_calls():
    table = filed_by_an_older_release(ann_lies_aloud(Table(2)))
    table.console("start liars-dice")
    table.database.copies[0].execute(
        "DELETE FROM data WHERE key LIKE 'journal/0000001/%' OR key LIKE 'figures/%'"
    )
    assert [game.winner for game in Archive(table.database).summaries()] == [2]
    assert (figures(table, "Ann")[:3], figures(table, "Bob")[-2:]) == ((0, 0, 0), (1, 1))


@pytest.fixture(params=["tapped", "spoken"])
def put_right(request):
    """Ann's two queens are taken for a lie twice, and then Bob loses."""
    tapped = request.param == "tapped"
    first = (plays(1, "ace"), bob_calls()) if tapped else (bob_calls(accused=1), shows("ace"))
    again = shows("king"), shows("queen", "queen")
    return queens(Table(2), *first, *again, {"do": "pull", "seat": 2}, plays=request.param)


def tells_only_the_last_verdict(lines):
    words = " ".join(lines)
    lie = any(each in words for each in (" a lie.", "an ace", ": ace", "a king", "plays 1 card"))
    return not lie and words.count("the truth") == 1 and words.count("calls Ann a liar") == 1


def test_a_replaced_verdict_is_in_no_story_and_no_figure(put_right):
    told = story(Archive(put_right.database), 1, family=False)
    assert tells_only_the_last_verdict(event["words"] for event in told["events"])
    assert {tuple(event["cards"]) for event in told["events"] if "cards" in event} == {("queen", "queen")}
    assert tells_only_the_last_verdict(put_right.referee.onlookers().moves)
    assert (figures(put_right, "Ann")[1], figures(put_right, "Bob")[-2:]) == (0, (1, 0))
    assert told["best_bluff"] is None


def test_nor_in_any_step_of_the_past_game(put_right):
    past = steps(put_right.journal.game(1), family=False)
    assert not any("a lie." in move for step in past for move in step.moves)
    assert {card for step in past for card in (*step.seats[0].cards, *step.middle.cards)} == {"queen"}
    assert past[-1].middle.headline == "Ann wins!"


def test_replay_tells_the_last_verdict_in_words_and_every_one_as_json(put_right):
    assert tells_only_the_last_verdict([liars_table("replay", "-", stdin=put_right.record).stdout])
    events = json_lines(liars_table("replay", "--json", "-", stdin=put_right.record).stdout)
    assert [event["lie"] for event in events if event["event"] == "verdict"] == [True, True, False]


def test_replay_tells_a_verdict_that_a_bad_line_follows():
    table = queens(Table(2), plays(1, "ace"), bob_calls())
    replayed = liars_table("replay", "-", stdin=table.record + "{}\n")
    assert (replayed.stdout.splitlines()[-1], replayed.returncode) == ("Ann played an ace: a lie.", 1)


def test_a_reveal_that_was_taken_back_is_in_no_story_and_no_figure():
    table = why_you_lying()
    table.console("bid 1 6 chicken 4 wings", "press 2 liar")
    table.reveal({**HANDS, 1: ["fish"] * 5})
    table.console("undo", *(f"press {seat} ok" for seat in HANDS))
    table.reveal(HANDS)
    assert [verdict["lie"] for verdict in table.events("verdict")] == [True, False]
    moves = table.referee.onlookers().moves
    table.console("end")
    words = [event["words"] for event in story(Archive(table.database), 1, family=False)["events"]]
    stepped = [move for step in steps(table.journal.game(1), family=False) for move in step.moves]
    for told in (moves, words, stepped):
        assert ("a lie," in " ".join(told), "the truth" in " ".join(told)) == (False, True)
    assert (figures(table, "Ann")[:3], figures(table, "Bob")[-2:]) == ((1, 0, 0), (1, 0))

import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from benchmarks.house_players import play
from engine.game import plain
from engine.record import read_move
from firmware_host import Fault
from firmware_host.cli import liars_table
from firmware_host.games import GAMES

DECK = [
    {"format": 1, "game": "liars-deck", "seats": [1, 2]},
    {"do": "start", "opener": 2, "bullets": [3, 1]},
    {"do": "table-card", "card": "queen"},
    {"do": "play", "seat": 2, "cards": ["unknown"]},
]
DICE = [
    {"format": 1, "game": "liars-dice", "seats": [1, 2]},
    {"do": "start", "opener": 1},
    {"do": "roll", "dice": [[1, 2, 2, 5, 6], [3, 3, 3, 4, 4]]},
]
ANIMALS = [{"format": 1, "game": "why-you-lying", "seats": [1, 2]}, {"do": "start", "opener": 1}]
CALLED = [*DECK, {"do": "challenge", "seat": 1}, {"do": "show", "seat": 2, "cards": ["ace"]}]


def question(record=DECK, **fields):
    hand = ["queen", "joker", "king", "ace", "ace"]
    return json.dumps({"record": record, "seat": 1, "hand": hand, "strength": "shark", **fields}) + "\n"


def ask(text, seed=1):
    return CliRunner().invoke(liars_table, ["house-move", "--seed", str(seed)], input=text)


@pytest.mark.parametrize("game", GAMES)
def test_it_has_a_legal_answer_at_every_turn_of_a_game(game):
    engine, record = GAMES[game].engine, [{"format": 1, "game": game, "seats": [1, 3, 4]}]
    for state, hands, _, move, seat in play(game, dict.fromkeys((1, 3, 4), "tipsy"), seed=2):
        if seat:
            answer = json.loads(ask(question(record, seat=seat, hand=hands[seat])).stdout)
            assert answer["seat"] == seat
            engine.apply(state, read_move(engine, answer))
        record.append(plain(move))


def test_it_answers_each_line_before_the_next_is_sent():
    command = [sys.executable, "-c", "from firmware_host.cli import main; main()", "house-move"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as house:
        for _ in range(2):
            print(question(), end="", file=house.stdin, flush=True)
            assert json.loads(house.stdout.readline())["seat"] == 1
    assert house.returncode == 0


def test_the_seed_decides_and_the_others_secrets_do_not():
    moves = ask(question() * 30).stdout
    assert len(set(moves.splitlines())) > 1
    assert moves != ask(question() * 30, seed=2).stdout
    for card in ("queen", "ace"):
        peeked = [DECK[0], {**DECK[1], "bullets": [1, 6]}, DECK[2], {**DECK[3], "cards": [card]}]
        assert ask(question(peeked) * 30).stdout == moves
    loaded = [*DICE[:2], {"do": "roll", "dice": [[1, 2, 2, 5, 6], [6] * 5]}]
    assert ask(question(DICE, hand=None) * 9).stdout == ask(question(loaded, hand=[]) * 9).stdout != ""


def test_it_takes_what_windows_writes_and_a_record_whose_lines_are_text():
    text = "\ufeff" + question([json.dumps(line) for line in DECK]) + "\n" + question().rstrip()
    assert ask(text.replace("\n", "\r\n").encode()).stdout == ask(question() * 2).stdout != ""


def test_it_pulls_the_trigger_when_it_must():
    assert json.loads(ask(question(CALLED, seat=2)).stdout) == {"do": "pull", "seat": 2}


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("shark\n", "not a JSON object"),
        ("[" * 100_000, "not a JSON object"),
        (" " * (1 << 20) + "{}", "longer than 1,048,576"),
        (question(strength="shrak"), 'Did you mean "shark"'),
        (question([]), "the record is empty"),
        (question(DECK[1:]), "line 1 of the record: the header is missing"),
        (question([*DECK, DECK[3]]), "line 5 of the record: Seat 2 cannot play"),
        (question(DECK[:2]), 'needs a "table-card" line'),
        (question([*CALLED, {"do": "pull", "seat": 2}]), "the game is over"),
        (question(seat=2), "Seat 1 is"),
        (question(seat=9), "seat 9 is not in the game"),
        (question(hand=["ace"]), "the hand lists 1"),
        (question(hand=["joker"] * 5), "only 2 of the joker"),
        (question(hand=["Queen"] * 5), 'Did you mean "queen"'),
        (question([{**DECK[0], "rules": {"plays": "spoken"}}, *DECK[1:3]]), '"tapped"'),
        (question(DICE), "Leave the hand out"),
        (question(ANIMALS), 'unknown card "queen"'),
    ],
    ids=lambda value: value[:20],
)
def test_it_stops_at_a_bad_line_and_says_why(line, reason):
    result = ask(question() + line + question())
    assert len(result.stdout.splitlines()) == 1
    assert isinstance(result.exception, Fault)
    assert str(result.exception).startswith("-:2: ")
    assert reason in str(result.exception)

import random
from collections import Counter

import pytest

from firmware_host.games import GAMES
from tests import command
from tests.command import json_lines, liars_table, make_table
from tests.engine.playing import Playing

DRAWS = 60_000
# Chi-squared that a fair draw exceeds once in a thousand times, by the number of outcomes.
LIMIT = {3: 13.82, 5: 18.47, 6: 20.52}
SEATS = (1, 2, 4, 5, 6)
BEGUN = {"liars-deck": {"opener": 1, "bullets": [1] * 5}, "liars-dice": {"opener": 1}}


def is_uniform(draws, outcomes):
    counts, expected = Counter(draws), len(draws) / len(outcomes)
    chi_squared = sum((counts[outcome] - expected) ** 2 / expected for outcome in outcomes)
    return set(counts) == set(outcomes) and chi_squared < LIMIT[len(outcomes)]


@pytest.mark.parametrize(
    ("game", "begun", "part", "outcomes"),
    [
        ("liars-deck", False, lambda start: start.opener, SEATS),
        ("liars-deck", False, lambda start: start.bullets[0], range(1, 7)),
        ("liars-deck", False, lambda start: (start.bullets[4] - start.bullets[3]) % 6, range(6)),
        ("liars-deck", True, lambda round_: round_.card, ("queen", "king", "ace")),
        ("liars-dice", False, lambda start: start.opener, SEATS),
        ("liars-dice", True, lambda roll: roll.dice[4][4], range(1, 7)),
    ],
    ids=["openers", "bullets", "neighbours' bullets", "table cards", "openers of the dice", "dice"],
)
def test_chance_is_uniform(game, begun, part, outcomes):
    playing, rng = Playing(GAMES[game].engine, SEATS), random.Random(0)
    sight = (playing.do("start", **BEGUN[game]) if begun else playing).sight
    draws = [part(GAMES[game].steps.chance(sight, rng)) for _ in range(DRAWS)]
    assert is_uniform(draws, outcomes)
    assert not is_uniform(draws + [draws[0]] * (DRAWS // 50), outcomes)


def test_a_running_table_draws_from_the_operating_system(tmp_path, monkeypatch):
    no_entropy = "import os; os.urandom = bytes; import random; random._urandom = bytes; "
    monkeypatch.setattr(command, "COMMAND", [*command.COMMAND[:2], no_entropy + command.COMMAND[2]])
    liars_table(*make_table(tmp_path), stdin="start liars-dice\nend")
    record = json_lines(liars_table("export", 1, "--state", tmp_path / "state").stdout)
    assert record[2] == {"do": "roll", "dice": [[1] * 5] * 2}

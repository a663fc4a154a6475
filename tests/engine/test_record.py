import json
import re

import pytest

from tests.command import ROOT, complaint, json_lines, liars_table

HEADER = '{"format": 1, "game": "liars-deck", "seats": [1, 2, 4]}'
LINES = [
    HEADER,
    '{"do": "start", "opener": 2, "bullets": [3, 1, 6], "meta": {"at": "20:15"}}',
    '{"do": "table-card", "card": "queen"}',
    '{"do": "play", "seat": 2, "cards": ["queen", "ace"]}',
    '{"do": "challenge", "seat": 1}',
    '{"do": "pull", "seat": 2}',
]
RECORD = "\n".join(LINES) + "\n"


def test_another_referees_games_have_the_same_outcomes(outside_data, tmp_path):
    games = outside_data("liars-deck-games.json")
    files = [tmp_path / f"{number}.jsonl" for number in range(len(games))]
    for file, game in zip(files, games, strict=True):
        file.write_text("".join(json.dumps(line) + "\n" for line in game["record"]))
    done = liars_table("replay", "--json", *files)

    outcomes = {}
    for event in json_lines(done.stdout):
        if event["event"] == "record":
            ours = outcomes[event["file"]] = []
        elif event["event"] in ("verdict", "shot", "won"):
            ours.append(event)
    assert len(outcomes) == 50
    for file, game in zip(files, games, strict=True):
        pairs = zip(outcomes[str(file)], game["events"], strict=True)
        assert [{key: ours[key] for key in theirs} for ours, theirs in pairs] == game["events"]
    (refused,) = [
        f"{f}:{game['refused_line']}: "
        for f, game in zip(files, games, strict=True)
        if "refused_line" in game
    ]
    assert complaint(done).startswith(refused)


def test_the_story_is_told_in_words():
    assert liars_table("replay", "-", stdin=RECORD).stdout.splitlines()[-3:] == [
        "Seat 1 calls Seat 2 a liar!",
        "Seat 2 played a queen and an ace: a lie.",
        "Seat 2 pulls the trigger (1/6)... BANG! Seat 2 is dead.",
    ]


@pytest.mark.parametrize(
    "saved",
    [
        RECORD.encode("utf-8-sig"),
        RECORD.replace("\n", "\r\n").encode("utf-16"),
        f"\ufeff{RECORD}".encode("utf-16-be"),
        RECORD.replace("\n", "\r").encode(),
        RECORD.replace("\n", "  \n\n").rstrip().encode(),
    ],
    ids=["bom", "notepad", "big-endian", "cr", "blank lines"],
)
def test_a_record_is_read_however_it_was_saved(saved):
    done = liars_table("replay", "--json", "-", stdin=saved)
    assert json_lines(done.stdout)[-1] == {"event": "shot", "seat": 2, "dead": True, "pulls": 1}


@pytest.mark.parametrize(
    ("line", "text", "reason"),
    [
        (1, HEADER.replace('t": 1', 't": 2, "new": 0'), "Upgrade"),
        (1, HEADER.replace("deck", "dek"), 'Did you mean "liars-deck"'),
        (1, HEADER.replace("4]", "2]"), "different seats"),
        (1, HEADER.replace("4]", "7]"), "from 1 to 6"),
        (1, HEADER.replace("]", '], "rules": {"devl": true}'), 'Did you mean "devil"'),
        (1, LINES[1], "header is missing"),
        (2, '{"do": "start", "opener": 2, "bullets": [3, 1]}', "needs one bullet"),
        (4, '{"do": "play", "seat": true, "cards": ["ace"]}', "seat must be a whole number"),
        (4, '{"do": "play", "seat": 2, "cards": ["quen"]}', 'Did you mean "queen"'),
        (4, '{"do": "play", "seat": 2, "cards": ["ace"], "why": 1}', 'unknown field "why"'),
        (4, '{"do": "play", "seat": 2}', '"cards" is missing'),
        (4, '{"do": "play", "seat": 1, "seat": 2, "cards": ["ace"]}', "given twice"),
        (4, '{"do": "play", "seat": 2, "cards": ["\\ud800"]}', "unknown value"),
        (4, '{"do": ["play"]}', "unknown input"),
        (5, '{"do": "challenge", "seat": 4}', "seat 1 is on turn"),
        (5, '{"do": "challenge", "se', "not JSON"),
        pytest.param(5, "[" * 60_000, "not JSON", id="deep"),
        pytest.param(5, "x" * 70_000, "longer than", id="long"),
    ],
)
def test_a_bad_line_is_named_after_the_events_so_far(line, text, reason):
    done = liars_table("replay", "--json", "-", stdin="\n".join([*LINES[: line - 1], text, *LINES[line:]]))
    assert complaint(done).startswith(f"-:{line}: ")
    assert reason in done.stderr
    assert len(done.stdout.splitlines()) == max(0, line - 3)


def test_a_missing_file_does_not_stop_the_next(tmp_path):
    done = liars_table("replay", tmp_path / "gone.jsonl", "-", stdin=RECORD)
    assert "cannot read the record" in complaint(done)
    assert "BANG" in done.stdout


def test_a_name_cannot_work_the_terminal():
    header = HEADER.replace("]", '], "meta": {"names": {"2": "\\u001b[2JEve"}}')
    told = liars_table("replay", "-", stdin=RECORD.replace(HEADER, header)).stdout
    assert "\\x1b[2JEve opens" in told
    assert "\x1b" not in told


def test_the_record_in_the_docs_replays():
    (record,) = re.findall(r"```json\n(.*?)```", (ROOT / "docs" / "records.md").read_text(), re.DOTALL)
    assert liars_table("replay", "-", stdin=record).stdout.endswith("Cleo wins the game!\n")

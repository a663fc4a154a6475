"""Commands with a stream closed, with little memory, and with numbers of thousands of digits."""

import subprocess

import pytest

from tests.command import COMMAND, PATIENCE, ROOT, complaint, make_table
from tests.table import Table

HEADER = '{"format": 1, "game": "liars-deck", "seats": [1, 2]}\n'
CONFIG = 'board = "simulated"\n[[seat]]\n[[seat]]\n'
COLUMNS = "uid,deck,card\n"
HUGE = "9" * 4400


def in_a_shell(line, *arguments):
    """The line has "$@" for the command."""
    done = subprocess.run(
        ["sh", "-c", line, "sh", *COMMAND, *map(str, arguments)],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        cwd=ROOT,
        timeout=PATIENCE,
        check=False,
    )
    assert "Traceback" not in done.stderr
    return done


@pytest.mark.parametrize("closed", ["<&-", ">&-", "2>&-", "<&- >&- 2>&-"])
@pytest.mark.campaign(sample=lambda closed: closed == "<&- >&- 2>&-")
def test_a_closed_stream_is_an_empty_one(tmp_path, closed):
    run = make_table(tmp_path)
    commands = (["history", "--state", tmp_path], ["replay", "-"], run, ["no-such-command"])
    runs = [in_a_shell(f'exec "$@" {closed}', *command) for command in commands]
    assert [done.returncode for done in runs] == [0, 1, 0, 2]
    assert ("the record is empty" in runs[1].stderr) == ("2>" not in closed)
    assert ('"ready"' in runs[2].stdout) == (">&-" not in closed.split())
    stored = (file.read_bytes() for file in (tmp_path / "state").rglob("*") if file.is_file())
    assert not any(b"ready" in content for content in stored)


def filled(head, unit, mib, encoding="utf-8"):
    """As large as the limit allows."""
    head, unit = head.encode(encoding), unit.encode(encoding)
    return head + unit * (((mib << 20) - len(head)) // len(unit))


def keys(count, parts):
    return "".join(f"key{number}{'.part' * parts} = 1\n" for number in range(count))


WORST = {
    "short lines": ("record", lambda: filled("", "ab\n", 32), ":1: the line is not JSON"),
    "empty lines": ("record", lambda: filled(HEADER, "\n", 32), "2,000,000 lines at most"),
    "wide letters": ("record", lambda: filled("\ufeff\U0001f600", "ab\r\n\r", 32), ":1: the line is not"),
    "utf-16": ("record", lambda: filled("\ufeff\U0001f600", "ab\r\n", 32, "utf-16-le"), ":1: the line"),
    "cp1252": ("record", lambda: filled("€é", "ab\r\n", 32, "cp1252"), ":1: the line is not JSON"),
    "a long number": ("record", lambda: HEADER.replace("2", HUGE).encode(), ":1: a number has thousands"),
    "a dotted key": ("config", lambda: (CONFIG + keys(1, 20_000)).encode(), "as many dots"),
    "dotted keys": ("config", lambda: (CONFIG + keys(500, 400)).encode(), "as many dots"),
    "many keys": ("config", lambda: (CONFIG + keys(1000, 0)).encode(), "1,000 lines"),
    "a long port": (
        "config",
        lambda: f'{CONFIG}reader="id12"\nport="{"dev/" * 250_000}"'.encode(),
        "no path",
    ),
    "a long decimal": ("config", lambda: f"web = {HUGE}\n{CONFIG}".encode(), "a number has thousands"),
    "a long hex": ("config", lambda: f"web = 0x{HUGE}\n{CONFIG}".encode(), "not a number of over 40 digits"),
    "short rows": ("card list", lambda: filled(COLUMNS, "a\n", 2), "100,000 lines at most"),
    "a long id": ("card list", lambda: f"{COLUMNS}{HUGE},red,fish".encode(), "has 4400 digits"),
}


def in_400_mb(tmp_path, what, content):
    (tmp_path / "file").write_bytes(content)
    command = {
        "record": ["replay"],
        "config": ["check", "--config"],
        "card list": ["cards", "import", "--state", tmp_path],
    }
    done = in_a_shell('ulimit -v 400000; exec "$@"', *command[what], tmp_path / "file")
    (tmp_path / "file").unlink()
    return done


@pytest.mark.parametrize("shape", WORST)
@pytest.mark.campaign(sample=4)
def test_the_worst_file_of_an_allowed_size_is_refused_with_its_cause(tmp_path, shape):
    what, content, cause = WORST[shape]
    assert cause in complaint(in_400_mb(tmp_path, what, content()))


def test_comments_and_empty_lines_at_the_end_count_only_towards_the_size(tmp_path):
    assert "is good" in in_400_mb(tmp_path, "config", filled(CONFIG, "# A note. Another.\n\n", 1)).stdout
    cards = filled(COLUMNS + "04A1B2C3,red,fish", "\n", 2)
    assert in_400_mb(tmp_path, "card list", cards).stdout == "Enrolled 1 card.\n"


@pytest.mark.parametrize(
    "line",
    [
        "start why-you-lying animals={fish={legs=0xN}}",
        "start liars-deck after_survival=0xN",
        "start liars-deck devil=N",
        "start liars-dice; bid 1 N 2",
        "start liars-dice; bid 1 2 N",
        "start liars-dice; leave N",
    ],
)
def test_a_huge_number_at_the_console_is_refused_in_a_sentence(line):
    table = Table(2)
    table.console(*line.replace("N", HUGE[:4000]).split("; "))
    (refusal,) = table.events("refused")
    assert len(refusal["reason"]) < 200

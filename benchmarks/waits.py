"""What a user waits for: each command, route and page, on a new table, after 20,000 games, and in long games.

Each figure is a median over fresh copies of the state folder, with a new process. So it is that of a first
request, which no cache has seen.
"""

import json
import shutil
import subprocess
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from importlib import import_module
from itertools import chain
from pathlib import Path
from statistics import median
from typing import Any

import click
from playwright.sync_api import sync_playwright

from benchmarks import stored
from benchmarks.figures import COMMAND
from benchmarks.live import scratch
from firmware_host.games import GAMES
from firmware_host.printing.things import makers
from firmware_host.storage import FILES

_TABLES = {"new": "a new table", "many": f"{stored.MANY:,} games", "long": "games ten times as long"}
_USUAL_BIDS = 45
_CONFIG = 'board = "simulated"\nphones = true\n' + '[[seat]]\nreader = "pn532"\n' * 4
_A_NEW_CARD = "uid,deck,card\n04FFEEDDCCBB01,spare,queen\n"
_QUESTION = {
    "record": [
        {"format": 1, "game": "liars-dice", "seats": [1, 2]},
        {"do": "start", "opener": 1},
        {"do": "roll", "dice": [[1, 2, 3, 3, 6], [2, 2, 4, 5, 5]]},
    ],
    "seat": 1,
    "strength": "shark",
}

#: What was waited for, and the seconds that it took.
Waits = Iterator[tuple[str, float]]


def _make_the_tables(folder: Path) -> None:
    """The last three games of each are one of each kind."""
    samples = stored.samples(folder / "sample")
    usual = {name: games[len(games) // 2] for name, games in samples.items()}
    long = {name: stored.drawn_out(name, 10 * stored.moves_in(game)) for name, game in usual.items()}
    earlier = stored.among_regulars(list(chain(*samples.values())), stored.MANY - len(usual))
    for name, games in (
        ("new", usual.values()),
        ("many", chain(earlier, usual.values())),
        ("long", long.values()),
    ):
        stored.fill(folder / name, games)
    for name, game in GAMES.items():
        click.echo(f"{game.title}: {stored.moves_in(usual[name])} moves, or {stored.moves_in(long[name])}.")


def _last_games(table: str) -> dict[str, int]:
    first = (stored.MANY if table == "many" else len(GAMES)) - len(GAMES) + 1
    return {game.title: number for number, game in enumerate(GAMES.values(), first)}


def _timed(do: Callable[[], object]) -> float:
    began = time.perf_counter()
    do()
    return time.perf_counter() - began


def _command(folder: Path, words: str, stdin: str = "", until: str = "") -> float:
    """Until its end, or until it has printed that."""
    began, pipes = time.perf_counter(), dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    with subprocess.Popen([COMMAND, *words.split()], cwd=folder, stderr=subprocess.DEVNULL, **pipes) as run:  # type: ignore[call-overload]
        if until:
            assert any(until.encode() in line for line in run.stdout), words
            seconds = time.perf_counter() - began
            run.terminate()
            return seconds
        (folder / "printed").write_bytes(run.communicate(stdin.encode())[0])
    assert run.returncode == 0, words
    return time.perf_counter() - began


def _commands(folder: Path, table: str) -> Waits:
    run, config = partial(_command, folder), "--config table.toml"
    yield "`run`, until ready", run(f"run --console {config} --state state", until='"ready"')
    yield "`host`, until its code", run("host --no-browser --web 0 --state state", until="/join#")
    yield "`play`, until its address", run("play --no-browser --state state", until="Your seat")
    for words in ("address", "history", "history --last 10", "history --json", "stats", "cards list"):
        yield f"`{words}`", run(f"{words} --state state")
    for title, number in _last_games(table).items():
        yield f"`history N`, {title}", run(f"history {number} --state state")
        yield f"`export N`, {title}", run(f"export {number} --state state")
        yield f"`replay`, {title}", run("replay -", (folder / "printed").read_text("utf-8"))
    yield "`cards export`", run("cards export --state state")
    yield "`cards import`", run("cards import - --state state", _A_NEW_CARD)
    yield "`cards forget`", run("cards forget --deck spare --state state")
    yield "`backup`", run("backup saved --state state")
    yield "`restore`", run("restore saved --state restored")
    yield "`print`, all sheets", run(f"print {config} --state state")
    yield "`doctor`", run(f"doctor {config} --state state")
    if table == "new":  # these read no games
        (folder / "pi/boot/firmware").mkdir(parents=True)
        (folder / "pi/boot/firmware/config.txt").touch()
        for words in (
            "--help",
            f"check {config}",
            "install --root pi",
            "uninstall --root pi",
        ):
            yield f"`{words.split()[0]}`", run(words)
        yield "`cards sample`", run(f"cards sample {config} --state sample")
        yield "`house-move`", run("house-move", json.dumps(_QUESTION))
        for name in GAMES:
            yield f"`simulate {name} --players 6`", run(f"simulate {name} --players 6 --seed 1")


@contextmanager
def _hosted(folder: Path) -> Iterator[Any]:
    with closing(import_module("tests.web.hosting").Hosted(folder, tags=(), plugged_in=False)) as hosted:
        time.sleep(2)  # nobody opens a page sooner
        yield hosted


def _routes(folder: Path, table: str) -> Waits:
    with _hosted(folder) as hosted:

        def ask(path: str, key: str | None = None, body: object = None) -> tuple[str, float]:
            began, status = time.perf_counter(), hosted.ask(path, key, body)[0]
            assert status == 200, (path, status)
            return f"`{'GET' if body is None else 'POST'} {path}`", time.perf_counter() - began

        pages = "/", "/watch", "/join", "/owner", "/static/seat.js", "/api/words?language=de"
        yield from map(
            ask, (*pages, "/api/view", "/api/rules", "/api/invitation", "/api/games", "/api/stats")
        )
        for title, number in _last_games(table).items():
            yield f"`GET /api/games/N`, {title}", ask(f"/api/games/{number}")[1]
            yield f"\u2026 its costliest moves, {title}", ask(f"/api/games/{number}/costliest")[1]
        follow = partial(import_module("tests.web.streams").Follower, hosted.url)
        yield "`GET /api/stream`, its first view", _timed(partial(follow, "/api/stream"))
        yield ask("/api/seats", hosted.keys["key"])
        owner = hosted.keys["owner_key"]
        prints = (f"/print/{what}/a4" for what in makers(None, dict))
        for path in ("", "/system", "/voice", "/report", "/cards", *prints, "/backup"):
            yield ask(f"/api/owner{path}", owner)
        yield ask("/api/owner/orders", owner, {"do": "arrange", "challenge_wait": 2})
        yield ask("/api/owner/restore?preview", owner, hosted.owner("/backup")[1])
        yield ask("/api/owner/cards", owner, _A_NEW_CARD.encode())
        yield "`POST /api/seats/N`", _timed(partial(hosted.join, 1, "Ann"))
        yield from _bids(hosted, _USUAL_BIDS * (10 if table == "long" else 1))


def _bids(hosted: Any, count: int) -> Waits:
    """The last bids of so many in Liar's Dice, with six phones. Each is the least raise."""
    phones = {seat: hosted.join(seat) for seat in range(2, 7)}
    hosted.daemon.send("start liars-dice")
    made, in_the_round = 0, 0
    while made < count:
        (seat,), bid = hosted.daemon.asked_to("bid"), f"{1 + in_the_round // 6} {1 + in_the_round % 6}"
        if in_the_round == 100:
            hosted.daemon.send("misdeal")
            in_the_round = 0
            continue
        if made >= count - 6 and seat in phones:
            time.sleep(0.35)  # a phone's touch is refused if it comes sooner
            touch = partial(hosted.ask, "/api/seat", phones[seat].token)
            yield "`GET /api/seat`", _timed(touch)
            yield "`POST /api/seat`, a bid", _timed(partial(touch, {"command": f"bid {bid}"}))
        hosted.daemon.send(*[f"bid {seat} {bid}"] * (made < count - 6 or seat not in phones))
        made, in_the_round = made + 1, in_the_round + 1
    assert len(hosted.daemon.told("bid")) == count
    hosted.pull_the_plug()
    yield "`run`, until it has resumed that game", _timed(hosted.switch_on)


def _pages(browser: Any, folder: Path, table: str) -> Waits:
    with _hosted(folder) as hosted, closing(browser.new_context()) as context:
        page = context.new_page()

        def opened(address: str, drawn: str) -> float:
            """By the browser's clock, until the frame that has it."""
            page.goto("about:blank")
            page.goto(hosted.url + address, wait_until="commit")
            since = f"() => document.querySelector({drawn!r}) && performance.now() / 1000"
            return float(page.wait_for_function(since).json_value())

        def followed(link: str, drawn: str) -> float:
            opened("watch", "#what:not(:empty)")
            began = page.evaluate(f"() => (location.hash = {link!r}, performance.now())")
            since = f"() => document.querySelector({drawn!r}) && (performance.now() - {began}) / 1000"
            return float(page.wait_for_function(since).json_value())

        opened("static/icon.svg", "svg")  # so that the browser's own start is not counted
        yield "the table's page", opened("", "#what:not(:empty)")
        yield "the page for joining", opened(f"join#{hosted.keys['key']}", "[data-seat]")
        yield "the owner's page", opened(f"owner#{hosted.keys['owner_key']}", "#overview:not([hidden])")
        yield "**Past games**", followed("games", "#past .games")
        yield "**Stats**", followed("stats", "#past .charts")
        for title, number in _last_games(table).items():
            yield f"a past game of {title}", followed(f"games/{number}", "#stepper:not([hidden])")
            page.wait_for_selector("#costliest[aria-busy=false]", state="attached")
        step = """() => new Promise((done) => {
            const began = performance.now();
            document.getElementById("forward").click();
            requestAnimationFrame(() => setTimeout(() => done((performance.now() - began) / 1000)));
        })"""
        yield "a step through it", page.evaluate(step)


def _measure(kind: Callable[[Path, str], Waits], tables: Path, runs: int) -> None:
    seconds = defaultdict[str, dict[str, list[float]]](lambda: defaultdict(list))
    for table in list(_TABLES) * runs:
        with scratch() as name:
            shutil.copytree(tables / table, (folder := Path(name)) / "state")
            (folder / "table.toml").write_text(_CONFIG)
            for what, waited in kind(folder, table):
                seconds[what][table].append(waited)
    click.echo(f"\n| what | {' | '.join(_TABLES.values())} |\n|---|--:|--:|--:|")
    for what, on in seconds.items():
        cells = (f"{1000 * median(on[table]):,.0f} ms" if table in on else "" for table in _TABLES)
        click.echo(f"| {what} | {' | '.join(cells)} |")


@click.command()
@click.argument("only", type=click.Choice(("commands", "routes", "pages")), required=False)
@click.option("--runs", type=click.IntRange(1), default=3, show_default=True)
@click.option("--keep", type=Path, help="A folder that keeps the three tables, for the next time.")
def main(only: str | None, runs: int, keep: Path | None) -> None:
    with scratch() as name, sync_playwright() as playwright:
        if not ((tables := keep or Path(name)) / "long").exists():
            _make_the_tables(tables)
        size = (tables / "many" / FILES[0]).stat().st_size
        click.echo(f"A stored game takes {size / stored.MANY / 1024:.1f} KiB of each copy.")
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        kinds: dict[str, Callable[[Path, str], Waits]] = {"commands": _commands, "routes": _routes}
        for kind, waits in (kinds | {"pages": partial(_pages, browser)}).items():
            if only in (None, kind):
                _measure(waits, tables, runs)


if __name__ == "__main__":
    main()

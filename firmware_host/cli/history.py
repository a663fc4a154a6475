"""liars-table history and stats"""

import json
from collections.abc import Iterable, Sequence
from datetime import datetime
from pathlib import Path

import click
import msgspec

from firmware_host.cli.terminal import json_option, known_game, say, state_option
from firmware_host.games import GAMES
from firmware_host.history.archive import Archive
from firmware_host.history.stats import Stats
from firmware_host.history.story import Outline, outline, story
from firmware_host.storage.folder import open_state
from firmware_host.storage.settings import Settings
from firmware_host.text import printable

_game_option = click.option("--game", metavar="GAME", callback=known_game, help="Only games of this kind.")
_NONE_YET = "No game has been finished. If that is wrong, check --state."
_NOT_HEARD = "Bluffs are counted only where plays are tapped and bids are keyed in."


@click.command()
@click.argument("number", metavar="[N]", type=int, required=False)
@state_option
@_game_option
@click.option("--last", type=click.IntRange(1), metavar="COUNT", help="Only the latest games.")
@json_option
def history(number: int | None, state: Path, game: str | None, last: int | None, as_json: bool) -> None:
    """List the finished games, or tell the story of the Nth, with its cards open."""
    if number is not None:
        _tell(number, state, as_json)
        return
    with open_state(state) as database:
        games = list(map(outline, Archive(database).summaries(game, last)))
    if as_json:
        click.echo(json.dumps({"games": games}))
    elif games:
        _print_table(("#", "began", "game", "length", "rounds", "winner", "players"), map(_row, games))
    else:
        say(_NONE_YET)


@click.command()
@state_option
@_game_option
@json_option
def stats(state: Path, game: str | None, as_json: bool) -> None:
    """Show each player's wins, bluffs and challenges."""
    with open_state(state) as database:
        found = Archive(database).stats(game)
    if as_json:
        click.echo(json.dumps(msgspec.to_builtins(found, enc_hook=str)))
    elif players := found.players:
        _print_table(("player", "won", "bluffed", "was caught", "challenged rightly"), map(_shares, players))
        if any(p.games and not p.claims for p in players):
            say(_NOT_HEARD)
    else:
        say(_NONE_YET)


def _shares(p: Stats) -> list[str]:
    shares = (p.wins, p.games), (p.bluffs, p.claims), (p.caught, p.bluffs), (p.right, p.challenges)
    cells = (f"{part} of {whole} ({part / whole:.0%})" if whole else "-" for part, whole in shares)
    return [_marked(p.name, p.house), *cells]


def _tell(number: int, state: Path, as_json: bool) -> None:
    with open_state(state) as database:
        told = story(Archive(database), number, Settings(database).preferences().family)
    if as_json:
        click.echo(json.dumps(told))
        return
    _, began, title, length, _, _, players = _row(told)
    say(f"Game {number}: {title}, played by {players}. It began {began}, and took {length}.")
    for event in told["events"]:
        say(event["words"])
    if not told["winner"]:
        say("The game is ended, with no winner.")
    if told["best_bluff"]:
        say(f"The best bluff that nobody called: {told['best_bluff']}")


def _marked(name: str, house: str | None, taken_over: bool = False) -> str:
    return f"{name} ({'then the ' * taken_over}house: {house})" if house else name


def _row(game: Outline) -> list[str]:
    minutes, seconds = divmod(game["seconds"], 60)
    names = {p["seat"]: _marked(p["name"], p.get("house"), "taken_over" in p) for p in game["players"]}
    *others, last = names.values()
    return [
        str(game["number"]),
        f"{datetime.fromisoformat(game['began']).astimezone():%Y-%m-%d %H:%M}",
        GAMES[game["game"]].title,
        f"{minutes} min" if minutes else f"{seconds} s",
        str(game["rounds"]),
        names[game["winner"]["seat"]] if game["winner"] else "(ended)",
        f"{', '.join(others)} and {last}",
    ]


def _print_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """rich's own tables take seconds over thousands of rows."""
    *columns, last = zip(headings, *rows, strict=True)
    click.echo("\n".join(map(printable, map("  ".join, zip(*map(_padded, columns), last, strict=True)))))


def _padded(column: Sequence[str]) -> Iterable[str]:
    from rich.cells import cell_len

    widths = {cell: len(cell) if cell.isascii() else cell_len(cell) for cell in set(column)}
    widest = max(widths.values())
    return (cell + " " * (widest - widths[cell]) for cell in column)

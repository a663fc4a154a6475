"""liars-table replay and export"""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import click

from engine import record
from engine.game import Event, plain
from engine.phrases import listed
from firmware_host import Fault
from firmware_host.cli.terminal import complain, say, state_option
from firmware_host.games import GAMES
from firmware_host.history.archive import Archive
from firmware_host.model.match import names_in
from firmware_host.storage.folder import open_state
from firmware_host.text import read_text


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print the events, one JSON object a line.")
def replay(files: tuple[str, ...], as_json: bool) -> None:
    """Referee game records again, and tell their story. - is standard input."""
    failed = False
    for file in files:
        if len(files) > 1:
            say(json.dumps({"event": "record", "file": file}) if as_json else f"== {file} ==")
        try:
            _replay(file, as_json)
        except Fault as error:
            complain(str(error))
            failed = True
    sys.exit(failed)


def _replay(file: str, as_json: bool) -> None:
    # A list of all the lines could be twenty times the size of the file.
    lines = (line[1] for line in re.finditer(r"(?!\Z)(.*)\n?", read_text(file, "record", most_mib=32)))
    bad: list[record.BadLine] = []

    def up_to_a_bad_line() -> Iterator[Any]:
        """The story waits to see whether a verdict is replaced, and must still tell it before the fault."""
        try:
            yield from record.replay(lines, {name: game.engine for name, game in GAMES.items()})
        except record.BadLine as error:
            bad.append(error)

    told = up_to_a_bad_line()
    if header := next(told, None):
        for line in map(json.dumps, map(plain, told)) if as_json else _in_words(header, told):
            say(line)
    if bad:
        raise Fault(f"{file}:{bad[0].number}: {bad[0]}")


def _in_words(header: record.Header, events: Iterable[Event]) -> Iterator[str]:
    game, names = GAMES[header.game], names_in(header)
    yield f"{game.title}, played by {listed(list(names.values()))}."
    yield from filter(None, (game.story.tell(event, names, False) for event in game.story.corrected(events)))


@click.command()
@click.argument("number", metavar="N", type=int)
@state_option
def export(number: int, state: Path) -> None:
    """Print the Nth game begun, from 1, as a record."""
    with open_state(state) as database:
        click.echo(Archive(database).finished(number).as_record().encode(), nl=False)

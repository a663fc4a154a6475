"""liars-table replay and export"""

import json
import re
import sys
from pathlib import Path

import click

from engine import record
from engine.game import plain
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
    try:
        for told in record.replay(lines, {name: game.engine for name, game in GAMES.items()}):
            if isinstance(told, record.Header):
                game, names = GAMES[told.game], names_in(told)
                if not as_json:
                    say(f"{game.title}, played by {listed(list(names.values()))}.")
            elif line := json.dumps(plain(told)) if as_json else game.story.tell(told, names, False):
                say(line)
    except record.BadLine as error:
        raise Fault(f"{file}:{error.number}: {error}") from None


@click.command()
@click.argument("number", metavar="N", type=int)
@state_option
def export(number: int, state: Path) -> None:
    """Print the Nth game begun, from 1, as a record."""
    with open_state(state) as database:
        click.echo(Archive(database).finished(number).as_record(), nl=False)

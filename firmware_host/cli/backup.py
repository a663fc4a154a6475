"""liars-table backup and restore"""

import sqlite3
from contextlib import closing
from pathlib import Path

import click

from firmware_host import Fault
from firmware_host.cli.terminal import say, state_option
from firmware_host.model.words import so_many
from firmware_host.storage import backups, recovery
from firmware_host.storage.damage import is_damage
from firmware_host.storage.database import entering, explaining, require_readable
from firmware_host.storage.schema import FILE, format_of

_file_argument = click.argument("file", type=click.Path(path_type=Path, readable=False))


@click.command()
@_file_argument
@state_option
def backup(file: Path, state: Path) -> None:
    """Copy all that the table stores into one FILE. The table may be running."""
    if state.is_dir():
        require_readable(state)
    if not (state / FILE).exists():
        raise Fault(f"{state} holds no table's data, so there is nothing to back up. Check --state.")
    _require_a_place(file, state / FILE)
    # Not through open_state: nothing is migrated, and under sudo it stays root, who may write FILE.
    with explaining(state), backups.reading(state) as database:
        format_of(database)
        try:
            backups.copy(database, file)
        except (OSError, sqlite3.Error) as error:
            if is_damage(error):
                raise
            why = getattr(error, "strerror", None) or error
            raise Fault(
                f"cannot write {file} ({why}). Check the folder, and that its disk has room."
            ) from None
    say(f"Saved to {file}: {_contents(file)}.")


@click.command()
@_file_argument
@state_option
def restore(file: Path, state: Path) -> None:
    """Go back to the backup in FILE. What it replaces is kept. The table must be stopped."""
    try:
        source = file.open("rb")  # before sudo is given up
    except OSError as error:
        raise Fault(f"{file}: cannot read the backup ({error.strerror}). Check the path.") from None
    with source, entering(state, alone=True) as folder, explaining(folder):
        aside = recovery.restore(folder, source, str(file))
        say(f"Restored {_contents(folder / FILE)}." + (f" What was there is in {aside}." if aside else ""))


def _require_a_place(file: Path, live: Path) -> None:
    if file.name == live.name and not file.exists():
        raise Fault(f"{file} would pass for a table's own database. Give the backup another name.")
    if not file.exists() or (file.is_file() and not file.stat().st_size):
        return
    if file.is_file() and file.name != live.name and not file.samefile(live):
        try:
            _contents(file)
            return
        except sqlite3.Error:
            pass
    raise Fault(f"{file} exists and is no backup, so it is left alone. Name a new file.")


def _contents(file: Path) -> str:
    query = "SELECT (SELECT count(*) FROM cards), (SELECT coalesce(max(game), 0) FROM journal)"
    with closing(sqlite3.connect(file)) as database:
        cards, games = database.execute(query).fetchone()
    return f"{so_many(cards, 'card')} and {so_many(games, 'game')}"

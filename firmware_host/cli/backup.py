"""liars-table backup and restore"""

from contextlib import closing
from pathlib import Path

import click

from firmware_host import Fault, service
from firmware_host.cli.terminal import PATH, installed_config, interrupt_on_stop_signals, say, state_option
from firmware_host.config.portable import PortableConfig, written_by_hand
from firmware_host.model.words import so_many
from firmware_host.storage import BUSY, FILES, FORMAT, Unavailable, backups, folder, restoring
from firmware_host.storage.copy import Copy
from firmware_host.storage.database import Database
from firmware_host.storage.files import open_copies, open_copy
from firmware_host.storage.identity import Whose
from firmware_host.storage.identity_changes import changes
from firmware_host.storage.journal import Journal
from firmware_host.storage.register import Register

_file_argument = click.argument("file", type=PATH)
_config_option = click.option(
    "--config", metavar="FILE", help="The table's table.toml.  [default: the installed one, with its state]"
)


@click.command()
@_file_argument
@state_option
@_config_option
def backup(file: Path, state: Path, config: str | None) -> None:
    """Copy all that the table stores, and its config, into one private FILE. The table may be running."""
    interrupt_on_stop_signals()  # so that half a backup is not left behind
    if not folder.has_data(state):
        raise Fault(f"{state} holds no table's data, so there is nothing to back up. Check --state.")
    # Not through open_state: nothing is repaired, and under sudo it stays root, who may write FILE.
    with folder.explaining(state):
        _refuse_to_overwrite(file, state)
        try:
            backups.write_backup(state, file, _config_of(state, config))
        except (OSError, Unavailable) as error:
            if (trouble := Unavailable.because(error)).cause == BUSY:
                raise
            raise Fault(
                f"cannot write {file} ({trouble}). Check the folder, and that its disk has room."
            ) from None
        say(f"Saved to {file}: {_contents([open_copy(file, is_a_backup=True)])}.")
    say("Keep it private: it has the players' key, and any passwords.")


@click.command()
@_file_argument
@state_option
@_config_option
@click.option(
    "--identity",
    "whose",
    type=click.Choice(["backup", "table"]),
    help="Whose players' key, Wi-Fi, revolver's positions, readers, voice, broker and config it is to have.  "
    "[default: the backup's if the table is new, and otherwise its own]",
)
def restore(file: Path, state: Path, config: str | None, whose: Whose) -> None:
    """Go back to the backup in FILE. What it replaces is kept. The table must be stopped."""
    try:
        source = file.open("rb")  # before sudo is given up
    except OSError as error:
        raise Fault(f"{file}: cannot read the backup ({error.strerror}). Check the path.") from None
    with source:
        state = state.absolute()
        aside, outlook = restoring.restore(state, source, str(file), whose, _config_of(state, config))
    say(f"Restored {_contents(open_copies(state))}." + (f" What was there is in {aside}." if aside else ""))
    for change in changes(outlook.now, outlook.after(whose), state):
        say(change)
    if whose is None and outlook.after(None) != outlook.after("backup"):
        say("The table keeps what was set on it. To take all from the backup, add --identity backup.")


def _config_of(state: Path, config: str | None) -> PortableConfig | None:
    return written_by_hand(config or (installed_config() if state.resolve() == service.STATE else None))


def _refuse_to_overwrite(file: Path, state: Path) -> None:
    if file.name in FILES and not file.exists():
        raise Fault(f"{file} would pass for a table's own database. Give the backup another name.")
    if not file.exists() or (file.is_file() and not file.stat().st_size):
        return
    is_live = file.name in FILES or any(live.samefile(file) for name in FILES for live in state.glob(name))
    if file.is_file() and not is_live:
        with closing(open_copy(file, is_a_backup=True)) as earlier:
            if earlier.head.version and earlier.format <= FORMAT:
                return
    raise Fault(f"{file} exists and is no backup, so it is left alone. Name a new file.")


def _contents(copies: list[Copy]) -> str:
    with closing(Database(copies)) as database:
        cards, games = len(Register(database).tags()), Journal(database).games_begun()
    return f"{so_many(cards, 'card')} and {so_many(games, 'game')}"

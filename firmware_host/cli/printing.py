"""liars-table print"""

import os
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from functools import cache, partial
from pathlib import Path

import click

from engine.shapes import unknown
from firmware_host import Fault
from firmware_host.board.auto import load_settled_config
from firmware_host.cards.stored_decks import table_rules
from firmware_host.cli.host import as_served, own_wifi, require_phones
from firmware_host.cli.invitation import address_option
from firmware_host.cli.terminal import folder_option, optional_config_option, optional_state_option, say
from firmware_host.config import Config
from firmware_host.model.game import TableRules
from firmware_host.model.wifi import OWN_HOST, Network
from firmware_host.printing.paper import usual_paper
from firmware_host.storage.database import Database
from firmware_host.storage.files import open_copies
from firmware_host.storage.folder import explaining, has_data
from firmware_host.storage.settings import Settings


@click.command()
@click.argument("wanted", metavar="[WHAT]...", nargs=-1)
@click.option(
    "--paper",
    type=click.Choice(["a4", "letter"], case_sensitive=False),
    default=usual_paper,
    help="The size of your paper.  [default: that of your region, or a4]",
)
@folder_option(
    "--to",
    "folder",
    default=".",
    help="Where the PDFs go. It is made if it is missing.  [default: this folder]",
)
@optional_config_option(help="The table.toml that names the seats.  [default: the installed one, if any]")
@optional_state_option(
    help="The table's state folder, for the QR code and the rules.  [default: the installed one, if any]"
)
@address_option
def print(
    wanted: tuple[str, ...],
    paper: str,
    folder: Path,
    config: str | None,
    state: Path | None,
    address: str | None,
) -> None:
    """Make PDFs of the cards, and of all else that is paper.

    \b
    WHAT is any of these. Without it, all are made.
      liars-deck      the cards and the Devil, to slip into sleeves
      mats            a mat for each seat's pad
      labels          labels for each seat's buttons
      players         the page for players at panels
      players-phones  the page for players with phones
      join            the card with the QR code for phones
      revolver        coloured faces for the revolver's flag
    """
    from firmware_host.printing import join_card, things

    table = load_settled_config(config) if config else None
    notes: list[str] = []
    house_rules = cache(partial(_house_rules, table, state, notes))  # so that its trouble is noted once
    makers = things.makers(table, house_rules)
    makers["join"] = lambda paper: join_card.join_card(
        *_ways_to_join(table, config, state, address, notes), paper
    )
    for what in wanted:
        if what not in makers:
            raise click.UsageError(unknown("thing to print", what, makers))

    # All are made before any is written, so that an error leaves nothing behind.
    made = {}
    for what in dict.fromkeys(wanted or makers):
        try:
            made[what] = makers[what](paper)
        except Fault as error:
            if wanted:
                raise
            notes.append(f'Left out "{what}": {error}')
    for what, pdf in made.items():
        _write(file := folder / f"{what}-{paper}.pdf", pdf)
        say(f"Wrote {file}")
    if made.keys() & {"mats", "labels"}:
        notes += _names_left_out(things.names_at(table))
    if made.keys() & things.DECKS:
        notes.append("You need not print the deck: ordinary playing cards will do.")
    for note in notes:
        say(note)
    say('Print at 100% ("actual size", not "fit to page"), and check the ruler at the foot of each sheet.')


def _names_left_out(names: Mapping[int, str]) -> Iterator[str]:
    from firmware_host.outputs.system_fonts import how_to_get
    from firmware_host.printing.fonts import lettered, unprintable

    for seat, name in names.items():
        if name and not lettered(name):
            step = how_to_get(unprintable(name))
            yield (
                f'No font on this computer has all the characters of "{name}", '
                f"so seat {seat} has a line to write the name on."
            ) + (step and f" {step}, and print again.")


@contextmanager
def _reading(state: Path | None) -> Iterator[Database | None]:
    """Not through open_state, which gives up sudo, and with it the right to write the PDFs."""
    if not (state and has_data(state)):
        yield None
        return
    with explaining(state), closing(Database(open_copies(state))) as database:
        yield database


def _house_rules(table: Config | None, state: Path | None, notes: list[str]) -> TableRules:

    try:
        with _reading(state) as database:
            if database:
                return table_rules(database, table)
    except Fault as error:
        notes.append(f"The players' page lacks what was set on the owner's page: {error}")
    return table.rules if table else {}


def _ways_to_join(
    table: Config | None, config: str | None, state: Path | None, address: str | None, notes: list[str]
) -> tuple[str | None, tuple[Network, str] | None]:
    """On the network that the table is on, unless that is its own. Then on its own, if it has one."""
    from firmware_host.web.keys import address_with

    require_phones(table, config)
    with _reading(state) as database:
        if database is None or state is None:
            raise Fault(
                f"there is no table {f'in {state}' if state else 'here'} yet, so there is no QR code. "
                "Start one with `liars-table host`, or name its folder with --state."
            )
        keys, preferences = Settings(database).keys(), Settings(database).preferences()
        own = own_wifi(Settings(database), state)
    if table and table.phones == "menu" and not preferences.phones:
        raise Fault('phones are off. To switch them on, pick "Phones" in the lobby\'s menu.')
    if keys is None:
        raise Fault(f"the table in {state} has no QR code yet. Start it once with phones switched on.")
    keys, reach, doubts = as_served(keys, table, address, bool(own))
    if not keys.lan:
        raise Fault("no phone can reach the table's pages. Put lan = true in its config, and restart it.")
    on_its_own = (own, address_with(keys, "join", OWN_HOST)) if own else None
    if own and (reach.host == OWN_HOST or reach.trouble == "no network"):
        return None, on_its_own
    if reach.trouble == "no network":
        raise Fault(doubts[0])
    notes += doubts
    return address_with(keys, "join", reach.host), on_its_own


def _write(file: Path, pdf: bytes) -> None:
    unfinished = file.with_name(f".{file.name}.{os.getpid()}")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        unfinished.write_bytes(pdf)
        unfinished.replace(file)
    except OSError as error:
        cause = f"{file.parent} is not a folder" if isinstance(error, FileExistsError) else error.strerror
        step = "Give --to a folder that you may write to, on a disk with room"
        if isinstance(error, PermissionError) and error.filename2:  # Windows replaces no file that is open
            step = "Close any program that has it open, or give --to another folder"
        raise Fault(f"cannot write {file} ({cause}). {step}.") from None
    finally:
        with suppress(OSError):
            unfinished.unlink()

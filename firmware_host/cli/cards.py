"""liars-table cards"""

from pathlib import Path

import click

from firmware_host.cli.terminal import complain, say, state_option
from firmware_host.text import read_text


@click.group()
def cards() -> None:
    """Tell the table which tag is which card."""


@cards.command("import")
@click.argument("file")
@state_option
def import_cards(file: str, state: Path) -> None:
    """Enrol the cards in a CSV with the columns uid, deck and card: all of them, or none."""
    from firmware_host.card_list import read_card_list
    from firmware_host.games.words import so_many
    from firmware_host.storage.database import open_state, transaction
    from firmware_host.storage.register import Register

    text = read_text(file, "card list", most_mib=2)
    with open_state(state) as database, transaction(database):
        register = Register(database)
        found = read_card_list(file, text, register.tags())
        register.add(found.new.values())
    for warning in found.warnings:
        complain(f"warning: {warning}")
    say(
        f"Enrolled {so_many(len(found.new), 'card')}"
        + (f"; {found.known} known already." if found.known else ".")
    )


@cards.command("export")
@state_option
def export_cards(state: Path) -> None:
    """Print the enrolled cards as CSV."""
    from firmware_host.card_list import write_card_list
    from firmware_host.storage.database import open_state
    from firmware_host.storage.register import Register

    with open_state(state) as database:
        click.echo(write_card_list(Register(database).tags().values()).encode(), nl=False)

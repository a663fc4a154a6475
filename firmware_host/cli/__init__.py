"""The command line. A Pi Zero imports slowly, so each command loads what it needs when it runs."""

import os
import sys

import click

from firmware_host import Fault
from firmware_host.cli import backup, cards, doctor, history, install, play, readers, records, run, table
from firmware_host.cli.terminal import complain
from hardware import PartError

_COMMANDS = (
    *(run.run, table.check, table.simulate, records.replay, records.export, cards.cards, readers.read),
    *(install.install, install.uninstall, install.rest, doctor.doctor, doctor.setup),
    *(history.history, history.stats, backup.backup, backup.restore, play.play),
)


@click.group(commands=_COMMANDS)
@click.version_option(package_name="liars-table")
@click.help_option("-h", "--help")
def liars_table() -> None:
    """Referees bluffing games played with real, NFC-tagged cards.

    To play with no hardware: liars-table play
    """


def main() -> None:
    # A name may hold any letters, and the terminal may not.
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        liars_table(prog_name="liars-table")
    except (Fault, PartError) as error:
        complain(str(error))
        sys.exit(1)
    except OSError as error:
        complain(f"{error.filename or 'liars-table'}: {error.strerror}. Check the path and the free space.")
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # what could not be written would fail again at exit
        sys.exit(1)

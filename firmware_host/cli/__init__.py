"""The command line. A Pi Zero imports slowly, so each command loads what it needs when it runs."""

import os
import sys
from importlib import import_module

import click

from firmware_host import Fault
from firmware_host.cli.terminal import complain
from firmware_host.platforms import this_system
from hardware import PartError

#: Each module, with its commands.
_COMMANDS = {
    "backup": ("backup", "restore"),
    "cards": ("cards",),
    "check": ("check",),
    "doctor": ("doctor",),
    "helper": ("helper",),
    "history": ("history", "stats"),
    "host": ("host", "address"),
    "house_move": ("house-move",),
    "install": ("install", "uninstall"),
    "play": ("play",),
    "printing": ("print",),
    "readers": ("read",),
    "records": ("replay", "export"),
    "rest": ("rest",),
    "run": ("run",),
    "setup": ("setup",),
    "simulate": ("simulate",),
}


class _LoadedOnDemand(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(name for names in _COMMANDS.values() for name in names)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        wanted = [module for module, names in _COMMANDS.items() if cmd_name in names]
        # For a name that is unknown they all load, so that click can suggest the nearest.
        for module in wanted or _COMMANDS:
            for name in _COMMANDS[module]:
                self.add_command(getattr(import_module(f"{__name__}.{module}"), name.replace("-", "_")))
        return super().get_command(ctx, cmd_name)


@click.group(cls=_LoadedOnDemand)
@click.version_option(package_name="liars-table")
@click.help_option("-h", "--help")
def liars_table() -> None:
    """Referees bluffing games, played with real cards or with none.

    For a game night with phones: liars-table host

    To play against the computer: liars-table play
    """


def _fill_closed_streams() -> None:
    """Otherwise the next file to be opened would get the stream's descriptor, and be used as the stream."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            os.set_inheritable(descriptor := os.open(os.devnull, os.O_RDWR), True)
            setattr(sys, name, os.fdopen(descriptor, mode, errors="backslashreplace", closefd=False))


def main() -> None:
    _fill_closed_streams()
    # A name may hold any letters, and the terminal may not.
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding=this_system.STREAM_ENCODING, errors="backslashreplace")  # type: ignore[union-attr]
    try:
        liars_table(prog_name="liars-table")
    except (Fault, PartError) as error:
        complain(str(error))
        sys.exit(1)
    except OSError as error:
        complain(f"{error.filename or 'liars-table'}: {error.strerror}. Check the path and the free space.")
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # what could not be written would fail again at exit
        sys.exit(1)

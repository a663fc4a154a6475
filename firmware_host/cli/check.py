"""liars-table check"""

import click

from firmware_host.cli.terminal import config_option, say
from firmware_host.config import load_config


@click.command()
@config_option
def check(config_file: str) -> None:
    """Check a config. No hardware is touched."""
    config = load_config(config_file)
    servo = "a servo" if config.servo else "no servo"
    say(f"{config_file} is good: the {config.board} board, the {config.layout} layout, {servo}.")
    if config.web:
        say(
            f"  pages on port {config.web}, for {'the local network' if config.lan else 'this machine alone'}"
        )
    names = config.names
    for number, seat in config.seats.items():
        reader = f"{seat.reader} on {seat.port or 'an emulated port'}" if seat.reader else "no reader named"
        say(f"  seat {number}, {names[number]}: {reader}, {seat.controller if seat.screen else 'no'} screen")

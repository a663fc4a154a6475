"""liars-table check"""

import click

from firmware_host.cli.terminal import complain, config_option, say
from firmware_host.config import load_config
from firmware_host.languages import ENGLISH, LANGUAGES
from firmware_host.outputs.font_warnings import about_the_table
from firmware_host.service import NAME
from firmware_host.service.install import was_set_up_for
from hardware import pi

_BOARDS = {
    "none": "readers and no other parts",
    "auto": "the kit if its base board answers at the start, and otherwise six phones and any reader on USB",
}


@click.command()
@config_option
def check(config_file: str) -> None:
    """Check a config. No hardware is touched."""
    config = load_config(config_file)
    parts = f"the {config.board} board, the {config.layout} layout, {'a' if config.servo else 'no'} servo"
    say(f"{config_file} is good: {_BOARDS.get(config.board, parts)}.")
    if config.web:
        say(
            f"  pages on port {config.web}, for {'the local network' if config.lan else 'this machine alone'}"
        )
    if config.phones == "menu":
        say("  phones can be switched on in the lobby's menu")
    elif config.phones:
        reach = "" if config.lan else ", but can reach the pages only with web = 8080 and lan = true"
        say(f"  phones may take seats{reach}")
    if config.address:
        say(f"  the QR code sends phones to {config.address}")
    if config.voice:
        say(f"  the barkeeper speaks with {config.voice}")
    if config.broker:
        say(f"  events go to {config.broker}")
    names = config.names
    for number, seat in enumerate(config.seat, 1):
        where = (
            "in its socket"
            if number in config.readers_in_sockets
            else f"on {seat.port or 'an emulated port'}"
        )
        reader = (
            f"{seat.reader} {where}" if seat.reader else "no reader" if config.sockets else "no reader named"
        )
        screen = (
            f"{(seat.controller or 'a') if seat.screen else 'no'} screen"
            if number in config.panels
            else "no panel"
        )
        code = config.languages[number]
        spoken = "" if code == ENGLISH else f", in {LANGUAGES[code]}"
        say(f"  seat {number}, {names[number]}: {reader}, {screen}{spoken}")
    for number in list(config.seats)[len(config.seat) :] if config.board == "pi" else ():
        say(f"  seat {number}, {names[number]}: there whenever it is plugged in")
    for warning in about_the_table(config):
        complain(f"Warning: {warning}")
    if config.is_for_a_pi and was_set_up_for(pi.ROOT, config) is False:
        complain(
            f"Warning: this Pi was set up for other wiring. Run `sudo {NAME} install` again, and reboot."
        )

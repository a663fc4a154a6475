"""liars-table play"""

import logging
import random
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING

import click

from firmware_host.cli.terminal import Stop, fast_option, log_to_standard_error, say, say_code

if TYPE_CHECKING:
    from firmware_host.storage.settings import Keys


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="[default: any that is free]")
@click.option("--lan", is_flag=True, help="Let in the local network, for phones as seats and for a TV.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option("--seed", type=int, help="The same seed deals the same cards.  [default: a random one]")
@click.option(
    "--language", default="en", help="The table's language: en, es, de or zh. Each page can pick its own."
)
@fast_option
def play(port: int, lan: bool, no_browser: bool, seed: int | None, language: str, fast: bool) -> None:
    """Play in a browser, against the house or with friends. The table deals the cards."""
    stop = Stop()
    log_to_standard_error()
    logging.getLogger("firmware_host").setLevel(logging.WARNING)  # the page tells the game

    from msgspec.structs import replace

    from firmware_host.cli.pages import Plan
    from firmware_host.cli.serve import Server, open_in_a_browser, table_of_phones
    from firmware_host.web.keys import address_with, pages_at

    def invite(keys: "Keys") -> None:
        say(f"Your seat: {pages_at(keys)}")
        say(f"For onlookers: {pages_at(keys)}watch")
        if lan:
            say_code(invitation := address_with(keys, "join"))
            say(f"For a seat on a phone, scan that code, or open: {invitation}")
        say("Ctrl-C closes the bar.")
        if not no_browser:
            open_in_a_browser(keys)

    config = replace(table_of_phones(language), board="simulated", layout="expander")
    rng = random.SystemRandom() if seed is None else random.Random(seed)
    with tempfile.TemporaryDirectory(prefix="liars-table-") as state:
        Server(config, Path(state), Plan(port, lan, phones=True), stop, fast, rng=rng, invite=invite).run()

"""liars-table play"""

import logging
import random
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

import click

from firmware_host import Fault
from firmware_host.cli.invitation import address_option, doubts_about, say_the_code
from firmware_host.cli.terminal import Stop, fast_option, hosts_state, log_to_standard_error, say

if TYPE_CHECKING:
    from firmware_host.storage.settings import Keys
    from firmware_host.web.reach import Reach


@click.command()
@click.option(
    "--state",
    type=click.Path(path_type=Path, readable=False),
    metavar="DIR",
    help="Where the table stores everything.  [default: liars-table-play in your data folder]",
)
@click.option("--port", type=click.IntRange(0, 65535), help="[default: the last one, or any that is free]")
@click.option("--lan", is_flag=True, help="Let in the local network, for phones as seats and for a TV.")
@address_option
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option("--seed", type=int, help="The same seed deals the same cards. Only --state is then saved to.")
@click.option(
    "--language", default="en", help="The table's language: en, es, de or zh. Each page can pick its own."
)
@fast_option
def play(
    state: Path | None,
    port: int | None,
    lan: bool,
    address: str | None,
    no_browser: bool,
    seed: int | None,
    language: str,
    fast: bool,
) -> None:
    """Play in a browser, against the house or with friends. The table deals the cards."""
    stop = Stop()
    log_to_standard_error()
    logging.getLogger("firmware_host").setLevel(logging.WARNING)  # the page tells the game

    from msgspec.structs import replace

    from firmware_host.cli.pages import Plan
    from firmware_host.cli.serve import Server, open_in_a_browser, table_of_phones
    from firmware_host.web.keys import pages_at
    from firmware_host.web.ports import ANY_PORT

    lan = lan or address is not None

    def show(keys: "Keys", reach: "Reach") -> None:
        pages = pages_at(keys, reach.host)
        say(f"Your seat: {pages}" + f"#key={keys.join}&owner={keys.owner}" * lan)
        say(f"For onlookers: {pages}watch")
        if lan:
            say_the_code(keys, reach)
            for doubt in doubts_about(keys, reach):
                say(doubt)

    def invite(keys: "Keys", reach: "Reach") -> None:
        show(keys, reach)
        if state:
            say(f"The games are kept in {state}.")
        say("Ctrl-C closes the bar.")
        if not no_browser:
            open_in_a_browser(keys)

    config = replace(table_of_phones(language), board="simulated", layout="expander", cards="dealt")
    if state is None and seed is None:
        state = _usual_folder()
    with ExitStack() as stack:
        folder = state or Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="liars-table-")))
        plan = Plan(port or ANY_PORT, lan, phones=True, panels=True, address=address, may_move=port is None)
        server = Server(config, folder, plan, stop, fast, invite=invite, on_move=show)
        server.first_house_players = {2: "tipsy", 3: "regular", 4: "shark"}
        if seed is not None:
            server.rng = random.Random(seed)
        server.run()


def _usual_folder() -> Path | None:
    """None if it cannot be had, as when another `play` is running."""
    from firmware_host.storage.folder import open_state

    try:
        with open_state(folder := Path(f"{hosts_state()}-play"), as_daemon=True):
            return folder
    except Fault as error:
        say(f"This table uses a temporary folder and keeps nothing, since {error}")
        return None

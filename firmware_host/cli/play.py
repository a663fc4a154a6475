"""liars-table play"""

import logging
import random
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from firmware_host import Fault
from firmware_host.cli.terminal import Stop, fast_option, hosts_state, log_to_standard_error, say, say_code

if TYPE_CHECKING:
    from firmware_host.storage.settings import Keys


@click.command()
@click.option(
    "--state",
    type=click.Path(path_type=Path, readable=False),
    metavar="DIR",
    help="Where the table stores everything.  [default: liars-table-play in your data folder]",
)
@click.option("--port", type=click.IntRange(0, 65535), help="[default: the last one, or any that is free]")
@click.option("--lan", is_flag=True, help="Let in the local network, for phones as seats and for a TV.")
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
    from firmware_host.web.keys import address_with, pages_at

    def invite(keys: "Keys") -> None:
        say(f"Your seat: {pages_at(keys)}" + f"#key={keys.join}&owner={keys.owner}" * lan)
        say(f"For onlookers: {pages_at(keys)}watch")
        if lan:
            say_code(invitation := address_with(keys, "join"))
            say(f"For a seat on a phone, scan that code, or open: {invitation}")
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
        plan = Plan(_last_port(folder, lan) if port is None else port, lan, phones=True, panels=True)
        server = Server(config, folder, plan, stop, fast, invite=invite)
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


def _last_port(state: Path, lan: bool) -> int:
    """A browser keeps its seats by the page's address. 0 is any port that is free."""
    from firmware_host.storage.folder import open_state
    from firmware_host.storage.settings import Settings
    from firmware_host.web.server import listen

    with suppress(Fault), open_state(state) as database:
        keys = Settings(database).keys()
        if keys and keys.port:
            listen(keys.port, lan).close()
            return keys.port
    return 0

"""liars-table play"""

import random
import tempfile
import threading
import time
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

import click

from firmware_host.cli.terminal import Stop, fast_option, log_to_standard_error, say, say_code
from firmware_host.storage.folder import open_state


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
    """Play in a browser, against the house or with friends, on an emulated table."""
    stop = Stop()
    log_to_standard_error()

    import secrets
    import webbrowser

    from msgspec.structs import replace

    from engine.seats import MOST_SEATS
    from engine.shapes import Malformed
    from firmware_host.config import language_called
    from firmware_host.daemon.daemon import Daemon
    from firmware_host.games.dealer import shuffler
    from firmware_host.simulation.board import SimulatedBoard, table_for
    from firmware_host.simulation.players import enrol_the_dealers_cards
    from firmware_host.simulation.virtual.routes import COMPANY, VirtualTable
    from firmware_host.web.admission import Admission
    from firmware_host.web.keys import address_with, keys_of
    from firmware_host.web.server import address, listen, serving

    try:
        language = language_called(language)
    except Malformed as error:
        raise click.BadParameter(str(error), param_hint="--language") from None
    luck = secrets.token_hex() if seed is None else seed
    config = replace(table_for(MOST_SEATS), phones=lan, language=language)
    with ExitStack() as stack:
        listener = stack.enter_context(listen(port, lan))
        state = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="liars-table-")))
        database = stack.enter_context(open_state(state))
        enrol_the_dealers_cards(database, MOST_SEATS)
        board = stack.enter_context(closing(SimulatedBoard(config)))
        chance, house = random.Random(f"table {luck}"), random.Random(f"house {luck}")
        daemon = Daemon(
            config, board.wires, database, rng=chance, clock=time.monotonic, fast=fast, real_cards=False
        )
        stack.callback(daemon.close)
        stop.wake = daemon.loop.wake
        table = VirtualTable(daemon, board, board, config.pulses({}), COMPANY, shuffler(luck), house)
        daemon.open()
        admission = Admission(keys_of(daemon.settings, (listener.getsockname()[1], lan))) if lan else None
        if admission:
            table.let_phones_in(admission)
            daemon.oleds.address = partial(address_with, admission.keys)
        table.go_on()
        stack.enter_context(serving(listener, table.routes(admission), table.feeds, language))
        query = f"?key={admission.keys.owner}" if admission else ""
        say(f"Your seat: {address(listener)}{query}")
        say(f"For onlookers: {address(listener)}watch")
        if admission:
            say_code(invitation := address_with(admission.keys, "join"))
            say(f"For a seat on a phone, scan that code, or open: {invitation}")
        say("Ctrl-C closes the bar.")
        if not no_browser:
            here = f"http://127.0.0.1:{listener.getsockname()[1]}/{query}"
            threading.Thread(target=webbrowser.open, args=(here,), daemon=True).start()
        daemon.run(lambda: stop.asked, table.go_on)

"""liars-table setup"""

import time
from contextlib import closing
from pathlib import Path
from queue import SimpleQueue

import click

from firmware_host import Fault
from firmware_host.board.auto import load_settled_config
from firmware_host.board.readers import Readers
from firmware_host.board.wires import spare_ports
from firmware_host.cli.readers import WITH_NO_READER
from firmware_host.cli.terminal import complain, config_option, remind_of_the_service, say, state_option, warn
from firmware_host.model.cues import Reaction
from firmware_host.model.decks import Decks
from firmware_host.model.entries import SeatsFound
from firmware_host.model.inputs import Input
from firmware_host.storage.backups import back_up_if_possible
from firmware_host.storage.database import Database
from firmware_host.storage.folder import open_state
from firmware_host.storage.settings import Settings
from hardware.readers.burst import NoId


class _FoundSeats:
    """The loop's store."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def news(self) -> None:
        pass

    def store(self, reaction: Reaction) -> None:
        for found in (each for each in reaction.to_store if isinstance(each, SeatsFound)):
            Settings(self._database).save_readers(found.readers)
            back_up_if_possible(self._database.folder)


def _tell_of(port: str, no_id: NoId) -> None:
    cure = "That speed is being tried now, so tap again." if no_id.speed else ""
    warn(f"on {port}, {no_id} {cure}".strip())


@click.command()
@config_option
@state_option
@click.option(
    "--port", "ports", multiple=True, metavar="PORT", help="Try only this port. It can be repeated."
)
def setup(config_file: str, state: Path, ports: tuple[str, ...]) -> None:
    """Find each seat's reader and its kind, from a tap at each seat. A reader in the config wins."""
    from firmware_host.cli.terminal_menu import run_menu
    from firmware_host.referee import StandaloneMenu

    config = load_settled_config(config_file)
    if config.sockets:
        say("On the kit each seat's reader is the one in its socket, so there is nothing to find.")
        return
    if not config.setup().seats_to_find:
        say(f"{config_file} gives every seat its reader. To have one found, delete its `reader` and `port`.")
        return

    inbox = SimpleQueue[Input]()
    readers = Readers(inbox.put, time.monotonic, spare_ports=lambda: ports or spare_ports(config.plugs))
    with open_state(state, as_daemon=True) as database, closing(readers):
        say("Take every card off the pads, then tap one at each seat as it is named.")
        survey = readers.begin_survey(_tell_of)
        survey.wait_until_listening()
        for port, trouble in sorted(survey.ports.items()):
            complain(f"warning: {trouble}" if trouble else f"Listening on {port}")
        if all(survey.ports.values()):
            sample = WITH_NO_READER if config.board == "simulated" else ""
            raise Fault(
                f"there is no port to listen on. Plug a reader in; `liars-table doctor` can say more.{sample}"
            )
        menu = StandaloneMenu(Decks({}, {}), "find-the-seats", config.setup())
        last = run_menu(menu, _FoundSeats(database), readers, inbox, until_done=True)
        for seat, plug in Settings(database).readers().items() if last.done else ():
            say(f"  seat {seat}, {config.names[seat]}: {plug.reader} on {plug.port}")
    if not last.done:
        raise Fault("stopped before the last seat, so nothing was changed. Run it again, to the end.")
    remind_of_the_service(state)

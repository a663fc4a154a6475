"""liars-table run"""

import faulthandler
import logging
import random
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

import click

from firmware_host import Fault, service
from firmware_host.cli.terminal import (
    config_option,
    fast_option,
    log_to_standard_error,
    on_stop_signals,
    state_option,
)
from firmware_host.text import printable
from hardware import PartError

if TYPE_CHECKING:
    from firmware_host.service.notify import Notifier

log = logging.getLogger(__name__)


class _Stop:
    """A signal only asks, so that there is one way to shut down."""

    def __init__(self) -> None:
        self.asked = False
        self.wake: Callable[[], None] = lambda: None
        on_stop_signals(self._ask)

    def _ask(self, *_: object) -> None:
        self.asked = True
        self.wake()


@click.command()
@config_option
@state_option
@click.option(
    "--console", "with_console", is_flag=True, help="Take commands on standard input, and print events."
)
@fast_option
@click.option(
    "--service", "as_service", is_flag=True, help="As the unit runs it: see the docs for its exits."
)
def run(config_file: str, state: Path, with_console: bool, fast: bool, as_service: bool) -> None:
    """Run the table until SIGTERM or SIGINT. A game in play is resumed."""
    stop = _Stop()
    log_to_standard_error()

    from firmware_host.config import BadConfig
    from firmware_host.service.notify import Notifier

    notifier = Notifier()
    if as_service:
        faulthandler.enable()  # so that the journal shows where the watchdog found it
    try:
        shut_down = _serve(config_file, state, with_console, fast, stop, notifier)
    except (Fault, PartError) as error:
        notifier.failed(printable(str(error)))
        if not as_service:
            raise
        log.error("%s", error)
        bad_config = isinstance(error, BadConfig)
        _tell_the_screens(str(error).removeprefix(f"{config_file}: "), "check" if bad_config else "doctor")
        sys.exit(service.BAD_CONFIG if bad_config else 1)
    if shut_down and as_service:
        sys.exit(service.SHUT_DOWN)


def _serve(
    config_file: str, state: Path, with_console: bool, fast: bool, stop: _Stop, notifier: "Notifier"
) -> bool:
    """Says whether it was a seat that asked it to stop."""
    from firmware_host.config import load_config
    from firmware_host.console import Console
    from firmware_host.daemon import Daemon
    from firmware_host.referee.inputs import Input, Tick
    from firmware_host.storage.database import open_state
    from firmware_host.wires import open_wires

    config = load_config(config_file)
    with ExitStack() as stack:
        wires, emulated_pads = stack.enter_context(open_wires(config))
        database = stack.enter_context(open_state(state, as_daemon=True))
        daemon = Daemon(config, wires, database, rng=random.SystemRandom(), clock=time.monotonic, fast=fast)
        stack.callback(daemon.close)
        stop.wake = lambda: daemon.inbox.put(Tick())
        daemon.listeners.append(lambda tell: log.info("%s", tell.words) if tell.words else None)
        console = Console(daemon, emulated_pads, lambda: stop.asked) if with_console else None
        daemon.open()
        log.info("The table is ready, with %d seats on the %s board.", len(config.seat), config.board)
        notifier.ready(daemon.referee)
        last: Input = Tick()
        while not (stop.asked or daemon.shut_down or (console and console.finished)):
            notifier.turned(daemon.referee, daemon.clock())
            busy = console and console.advance(last)
            last = daemon.turn(0) if busy or daemon.shut_down else daemon.turn_when_due(notifier.ping_at)
        notifier.stopping("Shutting down, as a seat asked" if daemon.shut_down else "Stopped")
        daemon.wind_down()
    return daemon.shut_down


def _tell_the_screens(trouble: str, command: str) -> None:
    from firmware_host.service.at_rest import last_words, tell_every_screen
    from hardware import pi

    if pi.model():
        tell_every_screen(last_words(trouble, command))

"""liars-table run"""

import faulthandler
import gc
import logging
import random
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from firmware_host import Fault, service
from firmware_host.cli.terminal import Stop, config_option, fast_option, log_to_standard_error, state_option
from firmware_host.text import printable
from hardware import PartError, load_gpiozero

if TYPE_CHECKING:
    from firmware_host.daemon.daemon import Daemon
    from firmware_host.daemon.notify import Notifier

log = logging.getLogger(__name__)


@click.command()
@config_option
@state_option
@click.option(
    "--console", "with_console", is_flag=True, help="Take commands on standard input, and print events."
)
@fast_option
@click.option("--web", type=click.IntRange(0, 65535), metavar="PORT", help="Serve the onlookers' pages.")
@click.option("--lan", is_flag=True, help="Open the pages to the local network.")
@click.option(
    "--service", "as_service", is_flag=True, help="As the unit runs it: see the docs for its exits."
)
def run(
    config_file: str,
    state: Path,
    with_console: bool,
    fast: bool,
    web: int | None,
    lan: bool,
    as_service: bool,
) -> None:
    """Run the table until SIGTERM or SIGINT. A game in play is resumed."""
    gc.disable()  # until it is ready: what is loaded stays, so looking for garbage only slows the start
    stop = Stop()
    stop.also_when_a_thread_dies()
    log_to_standard_error()
    load_gpiozero()

    from firmware_host.config import BadConfig
    from firmware_host.daemon.notify import Notifier

    notifier = Notifier()
    if as_service:
        faulthandler.enable()  # so that the journal shows where the watchdog found it
    try:
        shut_down = _serve(config_file, state, with_console, fast, web, lan, stop, notifier)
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
    config_file: str,
    state: Path,
    with_console: bool,
    fast: bool,
    web: int | None,
    lan: bool,
    stop: Stop,
    notifier: "Notifier",
) -> bool:
    """Says whether it was a seat that asked it to stop."""
    from firmware_host.cli.open_wires import open_wires
    from firmware_host.config import load_config
    from firmware_host.daemon.daemon import Daemon
    from firmware_host.outputs.output import Listener
    from firmware_host.storage.folder import open_state

    config = load_config(config_file)
    # The config's own port is as open as the config says. Another is opened only by --lan.
    web, lan = (config.web, lan or config.lan) if web is None else (web, lan)
    if lan and web is None:
        raise click.UsageError("--lan opens the pages, and none are served. Add --web PORT.")
    with ExitStack() as stack:
        wires, emulated_pads = stack.enter_context(open_wires(config))
        database = stack.enter_context(open_state(state, as_daemon=True))
        daemon = Daemon(config, wires, database, rng=random.SystemRandom(), clock=time.monotonic, fast=fast)
        daemon.board.reports_pictures = True
        console = None
        stack.callback(lambda: console and console.finish_printing(lambda: stop.asked))
        stack.callback(daemon.close)
        stop.wake = daemon.loop.wake
        daemon.loop.outputs.append(Listener(lambda tell: log.info("%s", tell.words) if tell.words else None))
        if web is not None:
            stack.enter_context(_pages(daemon, web, lan))
        if with_console:
            from firmware_host.daemon.console import Console

            console = Console(daemon, emulated_pads)
        daemon.open()
        gc.freeze()
        gc.enable()
        log.info("The table is ready, with %d seats on the %s board.", len(config.seat), config.board)
        notifier.ready(daemon.referee, lambda: daemon.board.troubles, daemon.loop.clock)
        daemon.loop.outputs.append(notifier)
        daemon.run(
            lambda: stop.asked or bool(console and console.finished),
            console.advance if console else lambda: None,
        )
        daemon.loop.outputs.remove(notifier)
        notifier.stopping("Shutting down, as a seat asked" if daemon.loop.shut_down else "Stopped")
        daemon.wind_down()
    if stop.fault:
        raise stop.fault
    return daemon.loop.shut_down


@contextmanager
def _pages(daemon: "Daemon", port: int, lan: bool) -> Iterator[None]:
    from firmware_host.web.onlookers import Onlookers
    from firmware_host.web.server import address, listen, page, serving

    onlookers = Onlookers(daemon.referee, daemon.state)
    daemon.loop.outputs.append(onlookers)
    routes = [page("/", "watch.html"), *onlookers.routes()]
    with listen(port, lan) as listener, serving(listener, routes, [onlookers.feed]):
        log.info("The pages are at %s", address(listener))
        yield


def _tell_the_screens(trouble: str, command: str) -> None:
    from firmware_host.outputs.at_rest import last_words, tell_every_screen
    from hardware import pi

    if pi.model():
        tell_every_screen(last_words(trouble, command))

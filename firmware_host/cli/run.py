"""liars-table run"""

import faulthandler
import gc
import logging
import sys
from functools import partial
from pathlib import Path

import click

from firmware_host import Fault, service
from firmware_host.cli.invitation import address_option
from firmware_host.cli.terminal import Stop, config_option, fast_option, log_to_standard_error, state_option
from firmware_host.text import printable
from hardware import PartError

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
@address_option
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
    address: str | None,
    as_service: bool,
) -> None:
    """Run the table until SIGTERM or SIGINT. A game in play is resumed."""
    gc.disable()  # until it is ready: what is loaded stays, so looking for garbage only slows the start
    stop = Stop()
    log_to_standard_error()

    from firmware_host.board.auto import BOOT_PATIENCE, load_settled_config
    from firmware_host.cli.pages import Plan
    from firmware_host.cli.serve import Server
    from firmware_host.config import BadConfig
    from firmware_host.daemon.daemon import ConfigNews
    from firmware_host.daemon.notify import Notifier

    notifier = Notifier()
    if as_service:
        faulthandler.enable()  # so that the journal shows where the watchdog found it
    news, after_a_restore = ConfigNews(), None
    if is_from_the_image := as_service and service.IMAGE.exists():
        from firmware_host.cli import new_config

        # Before the config is loaded, so that a bad one can be replaced.
        news = (after_a_restore := partial(new_config.take_up_a_new_config, state, stop))()
        if stop.asked:
            return
    try:
        config = load_settled_config(config_file, BOOT_PATIENCE, lambda: stop.asked)
        # The config's own port is as open as the config says. Another is opened only by --lan.
        web, lan = (config.web, lan or config.lan) if web is None else (web, lan)
        if lan and web is None:
            raise click.UsageError("--lan opens the pages, and none are served. Add --web PORT.")
        address = address or config.address
        if address and not lan and config.phones != "menu":
            log.warning(
                "No phone can reach %s, since the pages are closed to the network. Add --lan.", address
            )
        plan = Plan(web, lan, phones=config.phones is True, address=address)
        server = Server(config, state, plan, stop, fast, notifier, with_console)
        server.config_file, server.config_news, server.after_a_restore = config_file, news, after_a_restore
        shut_down = server.run()
    except (Fault, PartError) as error:
        notifier.failed(printable(str(error)))
        if not as_service:
            raise
        log.error("%s", error)
        bad_config = isinstance(error, BadConfig)
        _tell_the_screens(str(error).removeprefix(f"{config_file}: "), "check" if bad_config else "doctor")
        if is_from_the_image:
            new_config.tell_the_boot_partition(str(error), news)
        sys.exit(service.BAD_CONFIG if bad_config else 1)
    if shut_down and as_service:
        sys.exit(service.SHUT_DOWN)


def _tell_the_screens(trouble: str, command: str) -> None:
    from firmware_host.outputs.at_rest import stopped_view, tell_every_screen
    from hardware import pi

    if pi.model():
        tell_every_screen(stopped_view(trouble, command))

"""Runs a table until it is stopped, for `run`, `host` and `play`. It starts again to restore a backup."""

import gc
import logging
import random
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import click
from msgspec import Struct, field

from engine.seats import MOST_SEATS
from engine.shapes import Malformed
from firmware_host import Fault, service
from firmware_host.cli.open_wires import open_wires
from firmware_host.cli.pages import Pages, Plan
from firmware_host.cli.terminal import Stop
from firmware_host.config import Config, Seat, language_called
from firmware_host.daemon.daemon import RESTORED, ConfigNews, Daemon
from firmware_host.daemon.notify import Notifier
from firmware_host.daemon.recent_log import RECENT
from firmware_host.model.cues import earliest
from firmware_host.model.entries import Strength
from firmware_host.model.inputs import SeatTheHouse
from firmware_host.model.words import so_many
from firmware_host.outputs.output import Listener
from firmware_host.storage.folder import open_state
from firmware_host.storage.settings import Keys

if TYPE_CHECKING:
    from firmware_host.daemon.console import Console
    from firmware_host.outputs.mqtt import Mqtt
    from firmware_host.web.reach import Reach

log = logging.getLogger(__name__)


def table_of_phones(language: str) -> Config:
    """For `host` and `play`, which have no config."""
    try:
        spoken = language_called(language)
    except Malformed as error:
        raise click.BadParameter(str(error), param_hint="--language") from None
    return Config("none", (Seat(),) * MOST_SEATS, phones=True, language=spoken)


def open_in_a_browser(keys: Keys) -> None:
    import webbrowser

    here = f"http://127.0.0.1:{keys.port}/"
    threading.Thread(target=webbrowser.open, args=(here,), daemon=True).start()


class Server(Struct):
    config: Config
    state: Path
    plan: Plan
    stop: Stop
    fast: bool
    notifier: Notifier = field(default_factory=Notifier)
    with_console: bool = False
    ports: Sequence[str] = ()  # on which alone a reader is looked for
    rng: random.Random = field(default_factory=random.SystemRandom)
    invite: "Callable[[Keys, Reach], None] | None" = None  # once, when the table is first ready
    on_move: "Callable[[Keys, Reach], None]" = lambda keys, reach: None  # when its address has changed
    first_house_players: Mapping[int, Strength] = {}  # by seat, for a new state folder
    config_file: str | None = None
    config_news: ConfigNews = ConfigNews()
    after_a_restore: Callable[[], ConfigNews] | None = None  # installs the backup's config
    _console: "Console | None" = None
    _mqtt: "Mqtt | None" = None

    def run(self) -> bool:
        """Says whether it was a seat that asked it to stop."""
        logging.getLogger("firmware_host").addHandler(RECENT)
        try:
            daemon = self._run_once(self.config_news.of_a_restore)
            while daemon.backup_to_restore and not self.stop.asked:
                self.invite = None
                news = self._restore(daemon, daemon.backup_to_restore)
                if self.after_a_restore:
                    self.config_news = self.after_a_restore()
                if not self.stop.asked:
                    daemon = self._run_once(news)
        finally:
            if self._mqtt:
                self._mqtt.close()
        if self.stop.fault:
            raise self.stop.fault
        return daemon.loop.shut_down

    def _run_once(self, news: str) -> Daemon:
        config, stop, notifier = self.config, self.stop, self.notifier
        with ExitStack() as stack:
            wires, simulated = stack.enter_context(open_wires(config))
            database = stack.enter_context(open_state(self.state, as_daemon=True))
            daemon = Daemon(
                config, wires, database, self.rng, time.monotonic, self.fast, self.ports, self.plan.panels
            )
            daemon.board.reports_pictures, daemon.news = True, news
            daemon.config_file, daemon.config_troubles = self.config_file, self.config_news.troubles
            stack.callback(self._finish_printing)
            stack.callback(daemon.close)
            stop.wake = daemon.loop.wake
            daemon.loop.outputs.append(
                Listener(lambda tell: log.info("%s", tell.words) if tell.words else None)
            )
            daemon.extras.mqtt = self._mqtt  # it outlasts a restart, so that no event is lost
            stack.callback(lambda: setattr(self, "_mqtt", daemon.extras.mqtt))
            daemon.extras.follow(daemon.config)
            self._add_the_wifi(daemon, stack)
            pages = stack.enter_context(closing(Pages(daemon, self.plan, simulated, self.on_move)))
            self.plan = pages.plan  # with the port that it was given
            emulated_pads = simulated.pads if simulated else {}
            if self._console:
                self._console.attach(daemon, emulated_pads)
            elif self.with_console:
                from firmware_host.daemon.console import Console

                self._console = Console(daemon, emulated_pads)
            daemon.open()
            if self.first_house_players and not daemon.settings.keys():  # which the pages are about to make
                for seat, strength in self.first_house_players.items():
                    daemon.loop.handle(SeatTheHouse(seat, strength))
            pages.open(logs_where=not self.invite)
            if not gc.isenabled():
                gc.freeze()
                gc.enable()
            seats = so_many(len(daemon.config.seats.keys() - daemon.board.health.unplugged), "seat")
            board = "" if config.board == "none" else f" on the {config.board} board"
            log.info("The table is ready, with %s%s.", seats, board)
            notifier.ready(daemon.referee, lambda: daemon.board.troubles, daemon.loop.clock)
            daemon.extras.open()
            if daemon.wifi:
                daemon.wifi.open(daemon.referee.table())
            if self.invite:
                self.invite(*pages.invitation())
            daemon.loop.outputs.append(notifier)
            console = self._console
            daemon.run(
                lambda: stop.asked or bool(console and console.finished),
                lambda: earliest(console.advance() if console else None, pages.advance()),
            )
            daemon.loop.outputs.remove(notifier)
            if daemon.backup_to_restore and not stop.asked:
                notifier.restarting()
            else:
                notifier.stopping("Shutting down, as a seat asked" if daemon.loop.shut_down else "Stopped")
            daemon.wind_down()
        return daemon

    def _add_the_wifi(self, daemon: Daemon, stack: ExitStack) -> None:
        if service.has_its_own_wifi(self.state):
            from firmware_host.wifi.table_wifi import Wifi

            daemon.wifi = stack.enter_context(closing(Wifi(daemon.settings, daemon.loop.wake)))
            daemon.wifi.notes += daemon.config_troubles

    def _finish_printing(self) -> None:
        if self._console:
            self._console.finish_printing(lambda: self.stop.asked)

    def _restore(self, daemon: Daemon, backup: BinaryIO) -> str:
        from firmware_host.storage.restoring import restore

        try:
            with backup:
                aside, _ = restore(
                    self.state, backup, "The backup", daemon.identity_to_have, daemon.written_config()
                )
        except Fault as error:
            log.warning("%s", news := f"The backup was not restored: {error}")
            return news
        log.info("%s", news := RESTORED + (f" What was there is in {aside}." if aside else ""))
        return news

"""Runs a real table until it is stopped, for `run` and `host`. It starts again to restore a backup."""

import gc
import logging
import random
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from firmware_host import Fault
from firmware_host.cli.open_wires import open_wires
from firmware_host.cli.pages import Pages, Plan
from firmware_host.cli.terminal import Stop
from firmware_host.config import Config
from firmware_host.daemon.daemon import Daemon
from firmware_host.daemon.notify import Notifier
from firmware_host.model.cues import earliest
from firmware_host.outputs.output import Listener
from firmware_host.storage.folder import open_state, restore

if TYPE_CHECKING:
    from firmware_host.daemon.console import Console
    from firmware_host.outputs.mqtt import Mqtt
    from firmware_host.outputs.voice.process import SpeechProcess

log = logging.getLogger(__name__)


class Server:
    def __init__(self, config: Config, state: Path, plan: Plan, stop: Stop, notifier: Notifier) -> None:
        self.fast = self.with_console = False
        self.ports: Sequence[str] = ()  # on which alone a reader is looked for
        self.when_first_ready: Callable[[Pages], None] = lambda pages: None
        self._config, self._state, self._plan, self._stop, self._notifier = (
            config,
            state,
            plan,
            stop,
            notifier,
        )
        self._console: Console | None = None
        self._mqtt: Mqtt | None = None

    def run(self) -> bool:
        """Says whether it was a seat that asked it to stop."""
        try:
            daemon = self._run_once(news="")
            while daemon.backup_to_restore and not self._stop.asked:
                self.when_first_ready = lambda pages: None
                daemon = self._run_once(self._restore(daemon.backup_to_restore))
        finally:
            if self._mqtt:
                self._mqtt.close()
        if self._stop.fault:
            raise self._stop.fault
        return daemon.loop.shut_down

    def _run_once(self, news: str) -> Daemon:
        config, stop, notifier = self._config, self._stop, self._notifier
        with ExitStack() as stack:
            wires, emulated_pads = stack.enter_context(open_wires(config))
            database = stack.enter_context(open_state(self._state, as_daemon=True))
            chance = random.SystemRandom()
            daemon = Daemon(config, wires, database, chance, time.monotonic, self.fast, ports=self.ports)
            daemon.board.reports_pictures, daemon.news = True, news
            stack.callback(self._finish_printing)
            stack.callback(daemon.close)
            stop.wake = daemon.loop.wake
            daemon.loop.outputs.append(
                Listener(lambda tell: log.info("%s", tell.words) if tell.words else None)
            )
            speech = self._add_the_voice(daemon, stack)
            self._add_mqtt(daemon)
            pages = stack.enter_context(closing(Pages(daemon, self._plan, speech, self._mqtt)))
            self._plan = pages.plan  # with the port that it was given
            if self._console:
                self._console.attach(daemon, emulated_pads)
            elif self.with_console:
                from firmware_host.daemon.console import Console

                self._console = Console(daemon, emulated_pads)
            daemon.open()
            pages.open()
            if not gc.isenabled():
                gc.freeze()
                gc.enable()
            log.info(
                "The table is ready, with %d seats on the %s board.", len(daemon.config.seat), config.board
            )
            notifier.ready(daemon.referee, lambda: daemon.board.troubles, daemon.loop.clock)
            for late in (self._mqtt, speech):  # so that the start does not wait for them
                if late:
                    late.open()
            self.when_first_ready(pages)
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

    def _add_the_voice(self, daemon: Daemon, stack: ExitStack) -> "SpeechProcess | None":
        if not self._config.voice:
            return None
        from firmware_host.cli.voice import add_the_voice

        return stack.enter_context(closing(add_the_voice(daemon, self._config.voice)))

    def _add_mqtt(self, daemon: Daemon) -> None:
        """It outlasts a restart, so that no event is lost."""
        if broker := self._config.broker:
            from firmware_host.outputs.mqtt import Mqtt

            self._mqtt = self._mqtt or Mqtt(broker, daemon.state)
            daemon.loop.outputs.append(self._mqtt)

    def _finish_printing(self) -> None:
        if self._console:
            self._console.finish_printing(lambda: self._stop.asked)

    def _restore(self, backup: BinaryIO) -> str:
        try:
            with backup:
                aside = restore(self._state, backup, "The backup")
        except Fault as error:
            log.warning("%s", news := f"The backup was not restored: {error}")
            return news
        log.info(
            "%s", news := "The backup is restored." + (f" What was there is in {aside}." if aside else "")
        )
        return news

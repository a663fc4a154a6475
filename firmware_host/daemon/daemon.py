"""A whole table: the loop, handed the referee, the database and the parts on their wires."""

import logging
import random
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

from msgspec.structs import replace

from firmware_host import Fault
from firmware_host.board.board import Board
from firmware_host.board.readers import Readers
from firmware_host.board.wires import Wires, spare_ports
from firmware_host.config import Config, OwnersChoices
from firmware_host.config.portable import PortableConfig, written_by_hand
from firmware_host.daemon.extras import Extras
from firmware_host.daemon.loop import Loop
from firmware_host.daemon.persistence import Persistence
from firmware_host.model.cues import Display, earliest
from firmware_host.model.finding import Finding
from firmware_host.model.inputs import Closing, Input, Opening, PadHealth, PadsWired, PartsLent, SetupChanged
from firmware_host.model.setup import Setup
from firmware_host.outputs.output import Output, Outputs
from firmware_host.outputs.parts import Lights, Oleds, Revolver, Tunes
from firmware_host.referee import Referee
from firmware_host.storage.backups import Backups
from firmware_host.storage.database import Database
from firmware_host.storage.settings import Settings
from hardware.readers.kinds import Plug
from hardware.serial_ports import is_there

if TYPE_CHECKING:
    from firmware_host.daemon.checkup import Checkup
    from firmware_host.storage.identity import Whose
    from firmware_host.wifi.table_wifi import Wifi

log = logging.getLogger(__name__)

RESTORED = "The backup is restored."  # the news of a restore that went well begins with this
_READERS_REPORT_WITHIN = 5.0


class ConfigNews(NamedTuple):
    troubles: Sequence[str] = ()  # why a config that was given is not used
    of_a_restore: str = ""  # for which the table was started again


class Daemon:
    def __init__(
        self,
        config: Config,
        wires: Wires,
        database: Database,
        rng: random.Random,
        clock: Callable[[], float],
        fast: bool,
        ports: Sequence[str] = (),
        panels_are_on_show: bool = False,
    ) -> None:
        """With `ports`, readers are looked for on those alone. At panels on show nobody sits."""
        inbox, settings = SimpleQueue[Input](), Settings(database)
        self.state, self.settings, self.as_configured, self.wires = database.folder, settings, config, wires
        owners = settings.owners_choices() if config.phones else OwnersChoices()
        self.config = config = config.with_the(owners)
        self.languages = config.languages  # by seat. The screens and the pages see it change
        self.checkup: Checkup | None = None  # the last, which may be under way
        self.backup_to_restore: BinaryIO | None = None  # the table stops for that, and starts again
        self.identity_to_have: Whose = None  # after that
        self.config_file: str | None = None
        self.config_troubles: Sequence[str] = ()
        self.has_a_console, self.unsaved = False, database.unsaved
        self.news = ""  # for the owner, of how the last restore went
        self.wifi: Wifi | None = None  # if this Pi's is the table's to change
        self._backups = Backups(self.state)
        self.lost_pads: dict[int, str] = {}  # each with why
        self.persistence = Persistence(database, self._backups.soon)
        self._fast, self._panels_are_on_show = fast, panels_are_on_show
        self.referee = Referee(self.persistence.recall(self._setup(owners)), rng)
        self.board = board = Board(config, wires, settings.pulses(config), inbox.put, clock)
        plugs = wires.plugs
        readers: Callable[..., Readers] = Readers
        if config.board == "none" and not plugs:
            from firmware_host.board.any_reader import AnyReader

            readers = partial(AnyReader, state=self.state, ports_are_named=bool(ports))
        self.spare_ports: Callable[[], Iterable[str]] = lambda: (
            filter(is_there, ports) if ports else spare_ports(plugs)
        )
        self.readers = readers(self._on_reader_news, clock, self._plugs, self.spare_ports)
        self.oleds = Oleds(board, self.languages)
        self._on_the_board = self._outputs_on(board, clock)
        outputs = Outputs(self._on_the_board)
        self.loop = Loop(self.referee, self.persistence, self.readers, outputs, inbox, clock)
        self.extras = Extras(self.referee, outputs, self.state)

    def open(self) -> None:
        """Waits for each reader's first word, so that the table is ready when it says so."""
        self.readers.wire()
        health: dict[int, bool] = {}
        with suppress(Empty):
            while health.keys() != self.readers.kinds.keys():
                if isinstance(news := self.loop.inbox.get(timeout=_READERS_REPORT_WITHIN), PadHealth):
                    health[news.pad] = news.working
        working = {pad for pad in health if health[pad]}
        self.loop.handle(
            Opening(self.readers.kinds, working, self.has_a_console, self.board.health.unplugged)
        )
        for news in self.board.news_of_the_panels():
            self.loop.handle(news)

    def run(
        self, until: Callable[[], bool], between_turns: Callable[[], float | None] = lambda: None
    ) -> None:
        def also_for_late_parts() -> float | None:
            due = self.tend_the_parts()
            if self.wifi:
                self.wifi.advance(self.referee.table())
            return earliest(between_turns(), None if due is None else max(0, due - self.loop.clock()))

        self.loop.run(lambda: until() or self.backup_to_restore is not None, also_for_late_parts)

    def tend_the_parts(self) -> float | None:
        """Between the loop's turns. Says when it is next due. Raises PartError."""
        if checkup := self.checkup_under_way:
            if not checkup.advance():
                return checkup.wake_at
            self._take_the_parts_back()
            checkup.finish()
        self.board.take_up_late_parts()
        return self.board.wake_at

    @property
    def checkup_under_way(self) -> "Checkup | None":
        return None if self.loop.has_the_readers else self.checkup

    def lend_the_parts(self, checkup: "Checkup", findings: Generator[Finding, None, None]) -> None:
        """Between games. The loop and the pages go on, and the parts come back when the findings end."""
        self.loop.handle(PartsLent(True))
        self.checkup, self.loop.has_the_readers = checkup, False
        for output in self._on_the_board:
            self.loop.outputs.remove(output)
        self.extras.end_the_voice()
        self.readers.close()
        self.board.close()
        log.info("The doctor has the parts, as the owner asked.")
        checkup.begin(findings)

    def arrange(self, choices: OwnersChoices) -> None:
        """Between games. The table runs on, so its players and unsaved games stay. Raises Unavailable."""
        before, plugs = self.config, self._plugs()
        self.choose(choices)
        config = self.config
        self.languages.update(config.languages)
        self.loop.handle(SetupChanged(self._setup(choices)))
        if self._plugs() != plugs:
            self.readers.wire()
            self.loop.handle(PadsWired(self.readers.kinds))
        if config.language != before.language:
            self.oleds.play([Display(self.referee.seat(seat).view) for seat in config.screens])

    def choose(self, choices: OwnersChoices) -> None:
        """That is enough for a new voice or broker, and leaves the lobby alone. Raises Unavailable."""
        self.settings.save_owners_choices(choices)
        self.config = self.as_configured.with_the(choices)
        self.extras.follow(self.config)
        self.loop.outputs.play(())  # so that the TV offers its sound, or no longer does

    def written_config(self) -> PortableConfig | None:
        """From any thread. A config that has gone is no reason to make no backup."""
        try:
            return written_by_hand(self.config_file if Path(self.config_file or "").is_file() else None)
        except Fault as fault:
            log.warning("%s", fault)
            return None

    def wind_down(self) -> None:
        """Plays out a scene without its pauses, since a pull that is stored would never be told again."""
        self.loop.handle(Closing())
        while self.referee.table().phase == "scene":
            self.loop.turn()

    def close(self) -> None:
        """But for the broker, which may outlast it."""
        if self.checkup_under_way:
            self.checkup_under_way.close()
        self.extras.end_the_voice()
        with closing(self._backups), closing(self.readers):
            self.board.close()
        self.persistence.save_the_unsaved()

    def _outputs_on(self, board: Board, clock: Callable[[], float]) -> list[Output]:
        self.oleds.board = board
        return [self.oleds, Revolver(board, clock), Tunes(board, clock), Lights(board, clock)]

    def _take_the_parts_back(self) -> None:
        """The board is a new one, since the checks leave the parts in any state. It has the new positions."""
        loop, config, old = self.loop, self.config, self.board
        self.board = Board(config, self.wires, self.settings.pulses(config), loop.inbox.put, loop.clock)
        self.board.reports_pictures = old.reports_pictures
        self._on_the_board = self._outputs_on(self.board, loop.clock)
        self.readers.wire()
        loop.has_the_readers = True
        self.extras.follow(config)
        loop.handle(PartsLent(False))
        loop.handle(PadsWired(self.readers.kinds))
        for news in self.board.news_of_the_panels():
            loop.inbox.put(news)  # behind the older news that the board posted as it was being opened
        loop.outputs[:0] = self._on_the_board
        views = [Display(self.referee.seat(seat).view) for seat in config.panels]
        Outputs(self._on_the_board, loop.outputs.strict).play(views)
        log.info("The table has its parts again.")

    def _setup(self, owners: OwnersChoices) -> Setup:
        setup = replace(self.config.setup(self._fast), rules_set_after=owners.rules_set_after)
        return replace(setup, without_a_panel=frozenset(setup.names)) if self._panels_are_on_show else setup

    def _plugs(self) -> dict[int, Plug]:
        return self.config.with_found(self.wires.plugs, self.settings.readers())

    def _on_reader_news(self, news: Input) -> None:
        if isinstance(news, PadHealth) and news.trouble:
            log.warning(
                "The reader of seat %d is down: %s The table keeps trying it.", news.pad, news.trouble
            )
            self.lost_pads = {**self.lost_pads, news.pad: news.trouble}
        elif isinstance(news, PadHealth) and news.pad in self.lost_pads:
            if news.working:
                log.info("The reader of seat %d is back.", news.pad)
            self.lost_pads = {pad: why for pad, why in self.lost_pads.items() if pad != news.pad}
        self.loop.inbox.put(news)

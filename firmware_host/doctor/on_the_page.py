"""The doctor of a table that is running, for its owner's page. The checks are those of the command."""

from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import closing
from functools import partial

from msgspec.structs import replace

from firmware_host.config import WithoutABaseBoard
from firmware_host.daemon.checkup import Checkup
from firmware_host.daemon.daemon import Daemon
from firmware_host.doctor import CHECKS, WITH_NO_BOARD, in_order, running, system
from firmware_host.doctor.checking import Findings, Subject, TableUnderTest
from firmware_host.doctor.kernel_log import log_for_the_service
from firmware_host.doctor.page_words import TITLES, for_the_page
from firmware_host.model.finding import Finding
from firmware_host.storage import Unavailable
from hardware import PartError


class PagesDoctor:
    def __init__(self, daemon: Daemon) -> None:
        self._daemon = daemon

    def parts(self) -> list[Finding]:
        return [*_worded(running.check(self._daemon)), *self.voice(), *self.broker()]

    def voice(self) -> list[Finding]:
        return _worded(running.check_the_voice(self._daemon.extras))

    def broker(self) -> list[Finding]:
        return _worded(running.check_the_broker(self._daemon.extras))

    def system(self) -> list[Finding]:
        return _worded(system.check(self._table())) if self._daemon.config.board == "pi" else []

    def checks(self) -> dict[str, str]:
        config = self._daemon.config
        has = {
            "system": config.board == "pi",
            "sockets": bool(config.sockets) or isinstance(config, WithoutABaseBoard),
            "screens": bool(config.screens),
            "revolver": config.has_a_servo,
            "voice": bool(config.voice),
            "mqtt": bool(config.mqtt),
        }
        usually = CHECKS if config.board != "none" else WITH_NO_BOARD
        return {name: TITLES[name] for name in CHECKS if has.get(name, name in usually)}

    def examine(self, parts: Collection[str], checkup: Checkup, asks: bool) -> Findings:
        daemon = self._daemon

        def save_pulses(pulses: Mapping[str, int]) -> None:
            checkup.on_the_tables_thread(partial(daemon.settings.save_pulses, pulses))

        table = replace(
            self._table(),
            builder=checkup if asks else None,
            pulses=daemon.board.pulses,
            save_pulses=save_pulses,
            stopping=checkup.stopping,
        )
        names = [name for name in in_order(daemon.config, parts) if name in self.checks()]
        has_no_reader = daemon.config.board == "none" and not table.plugs
        how_it_looks = list(running.check_the_readers(daemon)) if has_no_reader else []
        return _run(table, names, how_it_looks)

    def report(self) -> Callable[[], str]:
        from firmware_host.doctor import report

        facts = report.gather(self._daemon, self.parts())
        return lambda: report.write(facts, self.system())

    def _table(self) -> TableUnderTest:
        daemon = self._daemon
        return TableUnderTest(
            daemon.config,
            daemon.wires,
            daemon.readers.wired,
            state=daemon.state,
            open_kernel_log=log_for_the_service,
            find_spare_ports=daemon.spare_ports,
            is_in_the_table=True,
        )


def _run(table: TableUnderTest, names: Iterable[str], of_no_reader: list[Finding]) -> Findings:
    """A table of phones needs no reader, so there it is no fault to have none."""
    for name in names:
        if name == "readers" and of_no_reader:
            yield from _worded(of_no_reader)
            continue
        try:
            with closing(CHECKS[name](table)) as findings:
                for finding in findings:
                    yield for_the_page(finding)
        except PartError as error:
            yield for_the_page(Subject(TITLES[name], "this table").unusable(error))
        except Unavailable as trouble:
            cause, cure = f"Nothing can be saved: {trouble.cause}", "See Parts, and then set them again"
            yield Subject("servo", "its positions").fail("not-saved", "they are not saved", cause, cure)


def _worded(findings: Iterable[Finding]) -> list[Finding]:
    return list(map(for_the_page, findings))

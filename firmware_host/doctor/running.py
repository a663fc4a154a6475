"""How the parts of a running table are, for the owner's page. They are in use, so nothing is probed."""

from firmware_host.board.any_reader import AnyReader
from firmware_host.config import WithoutABaseBoard
from firmware_host.daemon.daemon import Daemon
from firmware_host.daemon.extras import Extras
from firmware_host.doctor import kit_parts
from firmware_host.doctor.checking import Findings, Subject
from firmware_host.model.snapshot import TableSnapshot
from hardware.layout import header_pin

_PLUG_IT_IN = 'Plug a reader in by USB, choose "With tags", and touch a card to the reader'


def check(daemon: Daemon) -> Findings:
    table = daemon.referee.table()
    yield from check_the_readers(daemon)
    yield from _board(daemon, table)
    for trouble in daemon.config_troubles:
        yield Subject("config", "table.toml").unusable(trouble, "is left as it was")
    storage = Subject("saved data", str(daemon.state))
    if table.cannot_save:
        cause = table.cannot_save[0].upper() + table.cannot_save[1:]
        yield storage.fail("unsaved", "cannot be written", cause, "Free some space, or replace the disk")
    else:
        yield storage.ok("is being written")


def check_the_voice(extras: Extras) -> Findings:
    for name, why in extras.speech.troubles.items() if extras.speech else ():
        part = Subject(name, "this computer")
        yield part.unusable(why, "is down") if why else part.ok("is in use")


def check_the_broker(extras: Extras) -> Findings:
    if mqtt := extras.mqtt:
        part, trouble = Subject("MQTT broker", str(mqtt.broker)), mqtt.trouble
        if trouble:
            yield part.fail(trouble.fault, trouble.fact, trouble.cause, trouble.next_step)
        else:
            yield part.ok("is in use") if mqtt.has_connected else part.untested("is being tried")


def check_the_readers(daemon: Daemon) -> Findings:
    table = daemon.referee.table()
    readers, alone = daemon.readers, daemon.config.board == "none" and len(daemon.readers.wired) <= 1
    in_sockets = daemon.config.readers_in_sockets
    for seat, plug in readers.wired.items():
        name, in_a_socket = "reader" if alone else f"reader of seat {seat}", seat in in_sockets
        part = kit_parts.reader(seat, name) if in_a_socket else Subject(name, plug.port)
        if in_a_socket and (seat in table.empty_sockets or seat not in table.pads):
            yield kit_parts.socket(seat).ok("is empty")
        elif why := daemon.lost_pads.get(seat):
            yield part.unusable(why, "is down")
        elif plug.kind.mode == "polled":
            yield part.ok(f"{plug.kind.title}, answers")
        else:
            yield part.untested(f"{plug.kind.title}; its port is open, and it says nothing without a card")
    silent, unusable = (
        (readers.silent, readers.unusable_ports) if isinstance(readers, AnyReader) else ({}, {})
    )
    for port, why in silent.items():
        yield Subject("reader", port).unusable(why, "is down")
    for port, why in unusable.items():
        yield Subject("port", port).unusable(why, "cannot be tried for a reader")
    if isinstance(readers, AnyReader) and not (readers.wired or readers.is_looking):
        yield Subject("reader", "USB").untested('is looked for once you choose "With tags", or enrol cards')
    elif not (readers.wired or silent):
        cure = _PLUG_IT_IN if alone else 'Plug the readers in, and pick "Find the seats"'
        cause = "None is plugged in, and only tagged cards need one"
        yield Subject("reader", "USB").warning("none", "none is found", cause, cure)


def _board(daemon: Daemon, table: TableSnapshot) -> Findings:
    config, board = daemon.config, daemon.board
    if isinstance(config, WithoutABaseBoard):
        yield kit_parts.NO_BASE_BOARD
    for trouble, why in board.advice.items():
        yield Subject("board", config.board).unusable(why, trouble)
    for seat, button in table.stuck:
        name, pin = f"{button.upper()} of seat {seat}", config.wiring.button(seat, button)
        part = kit_parts.button(seat, name) if config.sockets else Subject(name, header_pin(pin))
        cause = "Its wire touches ground, or the button is jammed"
        yield part.fail("stuck", "is stuck or chatters, and is ignored", cause, "Check it and its wire")
    for name in board.working:
        yield Subject(name.removeprefix("the "), config.board).ok("is in use")

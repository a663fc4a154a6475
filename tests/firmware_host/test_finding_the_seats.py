"""Nobody types a port: from the lobby's menu, and with `liars-table setup`."""

import random
from contextlib import closing

from benchmarks.box import box_of
from firmware_host.config import Config, Seat
from firmware_host.model.entries import FoundReader
from firmware_host.model.inputs import PortTapped
from firmware_host.simulation.board import SimulatedBoard
from firmware_host.storage.folder import open_state
from firmware_host.storage.settings import Settings
from hardware.emulated.readers import EMULATORS
from hardware.readers.kinds import Plug
from tests.command import PATIENCE, Command, Running, Socket, complaint, liars_table, make_table, tap_until
from tests.table import Table, WiredTable


def test_from_the_lobby_with_no_reader_in_the_config(a_pi, com_ports, stack, tmp_path):
    readers = {kind: EMULATORS[kind]() for kind in ("pn532", "id12")}
    ports = {kind: a_pi / "dev/serial/by-path" / f"usb-{kind}" for kind in readers}
    for kind, reader in readers.items():
        stack.enter_context(closing(Socket(ports[kind], reader)))
    config, database = (
        Config("simulated", (Seat(), Seat(), Seat())),
        stack.enter_context(open_state(tmp_path / "state")),
    )
    table = WiredTable(
        config, stack.enter_context(closing(SimulatedBoard(config))), database, random.Random(), fast=True
    )
    stack.callback(table.daemon.close)
    table.daemon.open()
    table.watch()
    table.menu(2)
    for _ in range(2):
        table.press(2, "ok")
        table.watch()

    def answered(seat):
        table.catch_up()
        return table.referee.seat(seat).page.at_seat != seat

    table.daemon.readers.survey.wait_until_listening(PATIENCE)
    assert [table.board.is_lit(seat, "green") for seat in (1, 2, 3)] == [True, False, False]
    tap_until(readers["id12"], lambda: answered(1))
    table.watch()
    table.press(2, "ok")
    tap_until(readers["pn532"], lambda: answered(3))
    assert Settings(database).readers() == {
        1: Plug("id12", str(ports["id12"])),
        3: Plug("pn532", str(ports["pn532"])),
    }

    table.watch()
    table.press(3, "ok")
    table.watch()
    table.pick(3, "What is")
    readers["pn532"].place("04A1B2C3")
    while "04A1B2C3" not in table.referee.seat(3).page.words:
        table.daemon.loop.turn(PATIENCE)


def test_one_pad_cannot_be_two_seats_and_a_step_can_be_undone():
    table = Table(3, pads=[], seats_to_find=(1, 3))
    assert "NEXT+OK find seats" in table.screen(1)
    table.menu(1)
    table.ok(1)
    table.ok(1)
    first, second = (FoundReader("pn532", port) for port in "ab")
    table.handle(PortTapped(second))
    table.watch()
    table.press(2, "next")
    for _ in range(2):
        table.handle(PortTapped(first))
    assert "Tap here" in table.screen(3)
    assert "That is the pad of seat 1" in table.screen(3)
    table.handle(PortTapped(second))
    assert (table.reaction.surveying, table.found) == (False, {1: first, 3: second})


def test_setup_saves_what_it_finds_and_a_reader_in_the_config_wins(stack, tmp_path):
    deck, readers = box_of("liars-deck", 2), [EMULATORS[kind]() for kind in ("pn532", "rdm6300")]
    ports = [
        stack.enter_context(closing(Socket(tmp_path / f"usb{n}", reader))).path
        for n, reader in enumerate(readers)
    ]
    arguments = make_table(tmp_path, deck, readers=[None, None])
    options = [*arguments[1:5], *(word for port in ports for word in ("--port", port))]
    with closing(Command("setup", *options)) as setup:
        for reader, question, answer in zip(
            readers, ("Tap at Seat 1", ""), ("Tap at Seat 2", "Saved"), strict=True
        ):
            setup.expect(question)
            tap_until(reader, lambda answer=answer: setup.has_said(answer))
        setup.expect(f"rdm6300 on {ports[1]}")
        assert setup.process.wait(PATIENCE) == 0
    assert len(list((tmp_path / "state" / "backups").iterdir())) == 2  # of the cards, and now the readers

    with Running(arguments) as table:
        assert "already running" in complaint(liars_table("setup", *options))
        table.send("menu 1", "press 1 next", "press 1 ok")
        readers[0].place(deck[0].uid)
        table.until(lambda: "Queen" in table.told("menu")[-1]["page"])
    make_table(tmp_path, ports=[None, ports[0]], readers=[None, "pn532"])
    with Running(arguments) as table:
        assert table.send("menu 2", "press 2 next", "press 2 ok")
        table.until(lambda: "Queen" in table.told("menu")[-1]["page"])
        assert not table.told("reader")


def test_setup_with_no_port_says_so(tmp_path):
    done = liars_table("setup", *make_table(tmp_path, readers=[None, None])[1:5], "--port", tmp_path / "none")
    assert (done.returncode, "no port to listen on" in done.stderr) == (1, True)

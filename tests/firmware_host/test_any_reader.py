"""The one reader of a table that names none, as under `host`, on an emulated reader's port."""

import random
import time
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from firmware_host.board import ports_to_try
from firmware_host.board.wires import readers_alone
from firmware_host.config import Config, Seat
from firmware_host.daemon.daemon import Daemon
from firmware_host.doctor import running
from firmware_host.model.entries import CardChange, Tag
from firmware_host.model.inputs import OWNER, EndGame, Offered, Picked, StartGame, Touch
from firmware_host.storage.folder import open_state
from firmware_host.storage.register import Register
from hardware.emulated.arduino import EmulatedArduino
from hardware.emulated.readers import EMULATORS
from hardware.readers import pads, survey
from tests.command import PATIENCE, Socket, tap_until

NFC, EM4100 = "04A1B2C3D4E501", "0A0012D601"
CONFIG = Config("none", (Seat(),) * 2, phones=True)

pytestmark = pytest.mark.usefixtures("com_ports")


@pytest.fixture(autouse=True)
def with_short_waits(monkeypatch):
    monkeypatch.setattr(pads, "HEALTH_INTERVAL", 0.05)
    monkeypatch.setattr(survey, "_ASK_AGAIN_AFTER", 0.5)
    monkeypatch.setattr(survey, "_RESETTING", 0)


class Host:
    def __init__(self, daemon):
        self.daemon = daemon

    def finds(self, wanted):
        self.daemon.loop.turn(0.01)
        return wanted()

    def until(self, wanted):
        deadline = time.monotonic() + PATIENCE
        while not self.finds(wanted):
            assert time.monotonic() < deadline

    def is_listening(self):
        search = self.daemon.readers._search
        return bool(self.daemon.readers.wired or (search and search.ports))

    def chooses(self, cards):
        self.daemon.loop.handle(Touch(1, Offered("liars-deck", {"cards": cards})))

    def holds(self):
        """The ports that it has open, once it has had a look at what is plugged in."""
        readers = self.daemon.readers
        self.finds(lambda: None)
        if search := readers._search:
            search._scan()
            search.wait_until_listening(PATIENCE)
        return {Path(port).name for port in (*(search.ports if search else ()), *self.found())}

    def found(self):
        return [plug.port for plug in self.daemon.readers.wired.values()]

    def reader(self):
        """As the owner's page has it."""
        return [each.fact for each in running.check(self.daemon) if each.part == "reader"]

    def names(self, reader, uid):
        """With one tap, on the page "What is this card?"."""
        self.daemon.loop.handle(Touch(OWNER, Picked("identify")))
        reader.place(uid)
        self.until(lambda: "Queen" in self.daemon.referee.phone(OWNER).page.words)


@contextmanager
def hosting(folder, names_its_port=True):
    with open_state(folder / "state") as database:
        Register(database).change(CardChange(enrol=(Tag(NFC, "bar", "queen"), Tag(EM4100, "bar", "queen"))))
        ports = [str(folder / "usb")] if names_its_port else []
        daemon = Daemon(
            CONFIG, readers_alone(CONFIG), database, random.Random(0), time.monotonic, fast=True, ports=ports
        )
        with closing(daemon):
            daemon.open()
            host = Host(daemon)
            host.until(lambda: host.is_listening() or not names_its_port)
            yield host


def test_a_pn532_that_falls_silent_is_told_as_down_and_comes_back_by_itself(stack, tmp_path):
    stack.enter_context(closing(Socket(tmp_path / "usb", reader := EMULATORS["pn532"]())))
    host = stack.enter_context(hosting(tmp_path))
    host.until(lambda: host.reader() == ["PN532, answers"])
    reader.silent = True
    host.until(lambda: not host.daemon.readers.wired and host.is_listening())
    assert host.reader() == ["is down"]
    reader.silent = False
    host.until(lambda: host.reader() == ["PN532, answers"])
    host.names(reader, NFC)


def test_the_card_by_which_a_reader_is_found_counts_too(stack, tmp_path):
    stack.enter_context(closing(Socket(tmp_path / "usb", reader := EMULATORS["id12"]())))
    stack.enter_context(hosting(tmp_path)).names(reader, EM4100)


@pytest.mark.parametrize(
    "make", [EMULATORS["pn532"], lambda: EmulatedArduino(baud=115_200)], ids=["pn532", "sketch"]
)
def test_the_first_card_after_a_restart_counts(stack, tmp_path, make):
    stack.enter_context(closing(Socket(tmp_path / "usb", reader := make())))
    with hosting(tmp_path) as host:
        tap_until(reader, lambda: host.finds(lambda: host.daemon.readers.wired))
    stack.enter_context(hosting(tmp_path)).names(reader, NFC)


def test_another_kind_of_reader_is_found_in_the_socket_of_the_last(stack, tmp_path):
    with closing(Socket(tmp_path / "usb", EMULATORS["pn532"]())), hosting(tmp_path) as host:
        host.until(lambda: host.daemon.readers.wired)
    stack.enter_context(closing(Socket(tmp_path / "usb", reader := EMULATORS["id12"]())))
    host = stack.enter_context(hosting(tmp_path))
    tap_until(reader, lambda: host.finds(lambda: host.daemon.readers.wired))
    assert host.daemon.readers.wired[1].reader == "id12"


class Printer:
    """A 3D printer in mid-print."""

    baud, speaks_in = 115_200, None

    def __init__(self):
        self.heard = b""

    def exchange(self, received):
        self.heard += received
        return b""


@pytest.fixture
def plug_in(a_pi, stack):
    return lambda name, device: stack.enter_context(closing(Socket(a_pi / "dev" / name, device)))


@pytest.mark.parametrize(
    "asks",
    [
        lambda host: host.chooses("tagged"),
        lambda host: host.daemon.loop.handle(Touch(OWNER, Picked("identify"))),
        lambda host: host.daemon.loop.handle(StartGame("liars-deck", {})),
    ],
    ids=["in the lobby", "by a card task", "by a start"],
)
def test_no_port_is_touched_until_somebody_asks_for_tagged_cards(stack, tmp_path, plug_in, asks):
    plug_in("ttyUSB0", printer := Printer())
    plug_in("ttyUSB1", EMULATORS["pn532"]())
    host = stack.enter_context(hosting(tmp_path, names_its_port=False))
    host.chooses("plain")
    host.daemon.loop.handle(StartGame("liars-dice", {}))
    assert (host.holds(), printer.heard) == (set(), b"")
    host.daemon.loop.handle(EndGame())
    asks(host)
    host.until(lambda: host.reader() == ["PN532, answers"])
    assert host.holds() == {"ttyUSB1"}


def test_the_ports_are_let_go_when_other_cards_are_chosen(stack, tmp_path, plug_in):
    plug_in("ttyUSB0", Printer())
    host = stack.enter_context(hosting(tmp_path, names_its_port=False))
    host.chooses("tagged")
    assert host.holds() == {"ttyUSB0"}
    host.chooses("dealt")
    assert host.holds() == set()


@pytest.mark.parametrize("kind", ["pn532", "id12"])
def test_on_the_next_evening_only_the_readers_port_is_opened(stack, tmp_path, plug_in, kind):
    plug_in("ttyUSB1", reader := EMULATORS[kind]())
    with hosting(tmp_path, names_its_port=False) as host:
        host.chooses("tagged")
        tap_until(reader, lambda: host.finds(host.found))
    plug_in("ttyUSB0", printer := Printer())
    host = stack.enter_context(hosting(tmp_path, names_its_port=False))
    assert host.holds() == {"ttyUSB1"}
    host.chooses("tagged")
    assert (host.holds(), printer.heard) == ({"ttyUSB1"}, b"")


def test_another_device_on_the_readers_port_is_left_alone(stack, tmp_path, plug_in, monkeypatch):
    monkeypatch.setattr(ports_to_try, "usb_id", lambda port: "0403:6001 A50285BI")
    with closing(plug_in("ttyUSB0", EMULATORS["pn532"]())), hosting(tmp_path, names_its_port=False) as host:
        host.chooses("tagged")
        host.until(host.found)
    monkeypatch.setattr(ports_to_try, "usb_id", lambda port: "1a86:7523")
    plug_in("ttyUSB0", printer := Printer())
    assert (stack.enter_context(hosting(tmp_path, names_its_port=False)).holds(), printer.heard) == (
        set(),
        b"",
    )


def test_a_reader_that_moves_in_a_game_is_found_without_touching_what_was_beside_it(stack, tmp_path, plug_in):
    socket = plug_in("ttyUSB1", reader := EMULATORS["pn532"]())
    with hosting(tmp_path, names_its_port=False) as host:
        host.chooses("tagged")
        host.until(host.found)
    plug_in("ttyUSB0", printer := Printer())
    host = stack.enter_context(hosting(tmp_path, names_its_port=False))
    host.until(host.found)
    host.daemon.loop.handle(StartGame("liars-deck", {}))
    socket.close()
    host.until(lambda: not host.found())
    plug_in("ttyUSB2", reader)
    host.until(host.found)
    assert (host.holds(), printer.heard) == ({"ttyUSB2"}, b"")

"""The one reader of a table that names none, as under `host`, on an emulated reader's port."""

import random
import time
from contextlib import closing, contextmanager

import pytest

from firmware_host.board.wires import readers_alone
from firmware_host.config import Config, Seat
from firmware_host.daemon.daemon import Daemon
from firmware_host.doctor import running
from firmware_host.model.entries import CardChange, Tag
from firmware_host.model.inputs import OWNER, Picked, Touch
from firmware_host.storage.folder import open_state
from firmware_host.storage.register import Register
from hardware.emulated.arduino import EmulatedArduino
from hardware.emulated.readers import EMULATORS
from hardware.readers import pads, survey
from tests.command import PATIENCE, Socket, tap_until

NFC, EM4100 = "04A1B2C3D4E501", "0A0012D601"
CONFIG = Config("none", (Seat(),) * 2, phones=True)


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

    def reader(self):
        """As the owner's page has it."""
        return [each.fact for each in running.check(self.daemon) if each.part == "reader"]

    def names(self, reader, uid):
        """With one tap, on the page "What is this card?"."""
        self.daemon.loop.handle(Touch(OWNER, Picked("identify")))
        reader.place(uid)
        self.until(lambda: "Queen" in self.daemon.referee.phone(OWNER).page.words)


@contextmanager
def hosting(folder):
    with open_state(folder / "state") as database:
        Register(database).change(CardChange(enrol=(Tag(NFC, "bar", "queen"), Tag(EM4100, "bar", "queen"))))
        port = str(folder / "usb")
        daemon = Daemon(
            CONFIG, readers_alone(CONFIG), database, random.Random(0), time.monotonic, fast=True, ports=[port]
        )
        with closing(daemon):
            daemon.open()
            host = Host(daemon)
            host.until(host.is_listening)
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

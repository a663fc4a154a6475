"""board = "auto", on a Pi with the emulated base board, with nothing, and with a bus that comes late."""

import errno
import json
import random
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from firmware_host.board import auto
from firmware_host.board.auto import BOOT_PATIENCE, load_settled_config
from firmware_host.cli import liars_table
from firmware_host.config import BadConfig, load_config
from firmware_host.doctor import running
from firmware_host.service import data
from firmware_host.service.install import boot_needs
from firmware_host.simulation.lockstep import simulated_table
from hardware import pi
from hardware.emulated.base_board import EmulatedBaseBoard
from hardware.emulated.i2c import EmulatedBus
from tests.stand_ins.pi_files import write

AUTO = str(data("systemd") / "auto.toml")


class OwnBus:
    """GPIO 20 and 21, in virtual time. It can only be read, so a probe that wrote would fail."""

    def __init__(self):
        self.far_end, self.now, self.comes_at, self.opens_at, self.reads = EmulatedBus(), 0.0, 0, 0, 0

    def sleep(self, seconds):
        self.now += seconds

    def read_byte(self, address):
        if self.now < self.comes_at:
            raise FileNotFoundError(errno.ENOENT, "No such file or directory")
        if self.now < self.opens_at:
            raise PermissionError(errno.EACCES, "Permission denied")
        self.reads += 1
        return self.far_end.read_byte(address)

    def put_the_base_board_on(self):
        self.far_end = EmulatedBaseBoard({}).own_bus


@pytest.fixture
def bus(a_pi, monkeypatch):
    bus = OwnBus()
    write(a_pi, {"proc/device-tree/i2c@8/compatible": "i2c-gpio\0"})
    monkeypatch.setattr(pi, "HeaderBus", lambda number=1: {1: EmulatedBus(), 8: bus}[number])
    monkeypatch.setattr(auto, "time", SimpleNamespace(monotonic=lambda: bus.now, sleep=bus.sleep))
    return bus


def printed_by(*words):
    return CliRunner().invoke(liars_table, [*words, "--config", AUTO], catch_exceptions=False).stdout


def started(file=AUTO):
    return load_settled_config(str(file), BOOT_PATIENCE)


def test_with_the_base_board_it_is_the_kit(bus):
    bus.put_the_base_board_on()
    kit = started()
    assert (kit.board, kit.layout, kit.readers_in_sockets) == ("pi", "kit", [1, 2, 3, 4, 5, 6])
    assert (kit.phones, kit.web, kit.lan) == (True, 8080, True)


@pytest.mark.parametrize("dead", [0x20, 0x21])
def test_a_kit_with_one_dead_expander_is_still_the_kit(bus, dead):
    bus.put_the_base_board_on()
    del bus.far_end.targets[dead]
    assert started().board == "pi"


def timed_out(address):
    raise TimeoutError(errno.ETIMEDOUT, "Connection timed out")


@pytest.mark.parametrize(
    "read", [EmulatedBus().read_byte, lambda address: 0, timed_out], ids=["high", "SDA low", "SCL low"]
)
def test_with_nothing_it_is_six_phones_at_once(bus, read):
    bus.far_end = SimpleNamespace(read_byte=read)
    phones = started()
    assert (phones.board, len(phones.seats), phones.panels, phones.sockets) == ("none", 6, {}, None)
    assert (phones.phones, phones.web, phones.lan, bus.now) == (True, 8080, True, 0)


@pytest.mark.parametrize("has_a_board", [True, False])
def test_a_late_bus_is_waited_for_and_no_longer(bus, has_a_board):
    bus.comes_at, bus.opens_at = 5, 9
    if has_a_board:
        bus.put_the_base_board_on()
    assert started().board == ("pi" if has_a_board else "none")
    assert 9 <= bus.now < 9.2


def test_a_bus_that_is_later_still_leaves_a_kit_a_kit(bus):
    bus.comes_at = 10 * BOOT_PATIENCE
    assert started().board == "pi"


def test_a_table_that_is_stopped_does_not_wait_for_the_bus(bus):
    bus.comes_at = 30
    load_settled_config(AUTO, BOOT_PATIENCE, stops=lambda: bus.now > 1)
    assert bus.now < 2


@pytest.mark.parametrize("gone", ["proc/device-tree/model", "proc/device-tree/i2c@8"])
def test_no_bus_is_touched_on_a_laptop_or_on_a_pi_that_was_not_set_up_for_the_kit(bus, a_pi, gone):
    bus.put_the_base_board_on()
    (a_pi / gone).rename(a_pi / "gone")
    assert (started().board, bus.reads, bus.now) == ("none", 0, 0)


def test_checking_it_and_any_other_config_touch_no_bus(bus, a_pi):
    assert "the kit if its base board answers" in printed_by("check")
    assert started(data("systemd") / "table.toml").layout == "direct"
    assert bus.reads == 0
    assert boot_needs(a_pi, load_config(AUTO)) == boot_needs(a_pi, started(data("systemd") / "kit.toml"))


@pytest.mark.parametrize("has_a_board", [True, False])
def test_other_keys_work_beside_it(bus, tmp_path, has_a_board):
    text = 'board = "Auto"\nlanguage = "de"\nweb = 8000\n[[seat]]\nname = "Nord"\n'
    (file := tmp_path / "table.toml").write_text(f"{text}[rules.liars-deck]\ndevil = true")
    if has_a_board:
        bus.put_the_base_board_on()
    table = started(file)
    assert (table.language, table.web, table.rules) == ("de", 8000, {"liars-deck": {"devil": True}})
    assert (table.names[1], len(table.seats)) == ("Nord", 6)
    assert table.seats[1].reader == ("pn532" if has_a_board else None)


@pytest.mark.parametrize(
    ("line", "words"),
    [('layout = "direct"', "looks only for the kit"), ("buzzer_pin = 4", "settles every pin")],
)
def test_wiring_by_hand_is_refused_beside_it(tmp_path, line, words):
    (file := tmp_path / "table.toml").write_text(f'board = "auto"\n{line}')
    with pytest.raises(BadConfig, match=words):
        load_config(str(file))


@pytest.mark.parametrize("parts", [(), ("screens",), ("sockets",)])
def test_the_doctor_says_that_no_base_board_was_found(bus, parts):
    findings = json.loads(printed_by("doctor", *parts, "--json"))["findings"]
    (board,) = (each for each in findings if each["part"] == "base board")
    assert (board["status"], board["fault"]) == ("warning", "not-found")


def test_so_does_the_owners_page(bus, tmp_path):
    with simulated_table(started(), tmp_path / "state", random.Random(1), fast=True) as table:
        assert "not-found" in [
            each.fault for each in running.check(table.daemon) if each.part == "base board"
        ]

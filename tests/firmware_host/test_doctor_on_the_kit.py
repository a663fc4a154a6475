"""Faults are put into the emulated kit, and the doctor must name the socket and the part."""

import errno
import json
import random
import re
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from firmware_host.config import Config, Seat
from firmware_host.doctor import CHECKS, IN_SOCKETS, checking, panel, power, revolver, running, sockets
from firmware_host.service.boot_config import with_our_lines
from firmware_host.service.install import boot_needs
from firmware_host.simulation.board import table_for
from firmware_host.simulation.lockstep import simulated_table
from hardware import PartError
from hardware.pi import HeaderBus
from tests.command import complaint, liars_table
from tests.firmware_host.test_doctor import Bench, failing, swap
from tests.stand_ins.pi_files import write

KIT = Config("pi", (Seat(reader="pn532"),) * 3, layout="kit")
BOOT, CONSOLES = "boot/firmware/config.txt", "sys/class/tty/console/active"
FOR_WIRING_BY_HAND = r"GPIO|S[DC]\d|GP[AB]\d|470|USB|hub|TCA9548A|channel \d|of its own|own supply is"

pytestmark = pytest.mark.linux


class KitBench(Bench):
    def __init__(self, stack, pi):
        super().__init__(stack, pi, KIT)
        self.base, self.misplaced = self.board.base, {}
        self.board.reader_clock.skips_waits = True
        write(pi, {BOOT: with_our_lines("", boot_needs(pi, KIT)), "dev/i2c-8": "", "dev/ttyAMA0": ""})
        self.give_the_header("ttyAMA0")

    def give_the_header(self, uart):
        (self.pi / "dev/serial0").unlink(missing_ok=True)
        if uart:
            (write(self.pi, {f"dev/{uart}": ""}) / "dev/serial0").symlink_to(uart)

    def do(self, request):
        super().do(re.sub(r"seat (\d)", lambda seat: f"seat {self.misplaced.get(seat[1], seat[1])}", request))

    def mute(self, *seats):
        for seat in seats:
            self.base.seats[seat].is_mute = True

    def faults(self, part, questions=True):
        parts = ("sockets", part) if part in IN_SOCKETS else (part,)
        return [finding for finding in self.findings(*parts, questions=questions) if finding.fault]


@pytest.fixture
def kit(stack, a_pi, monkeypatch):
    kit = KitBench(stack, a_pi)
    for module, pause in ((power, "KERNEL_POLL"), (sockets, "_BETWEEN_LOOKS")):
        monkeypatch.setattr(module, pause, 0)
    monkeypatch.setattr(panel, "time", SimpleNamespace(sleep=kit.listen))
    monkeypatch.setattr(revolver, "time", SimpleNamespace(sleep=lambda _: None))
    return kit


def without_its_own_bus(kit):
    (kit.pi / "dev/i2c-8").unlink()
    kit.board.wires = replace(kit.board.wires, kit=replace(kit.board.wires.kit, led_bus=HeaderBus(8)))


def never_installed_as_a_kit(kit):
    write(kit.pi, {BOOT: with_our_lines("", boot_needs(kit.pi, Config("pi", KIT.seat)))})
    (kit.pi / "dev/i2c-8").unlink()


def drowned(kit):
    kit.base.overload(2)
    kit.base.multiplexer.shorted.add(1)


def unnoticed(kit):
    kit.base.expander.outside = {**kit.base.expander.outside, KIT.sockets.plugged[3]: True}


# The check and the damage; then the only fault's part and name, and a clue.
FAULTS = {
    "no base board": ("lights", lambda k: k.base.own_bus.targets.clear(), "base board: missing", "J1"),
    "no base board, and so no pull-ups": (
        "readers",
        lambda k: setattr(k.base.own_bus, "_answering", lambda address: []),
        "base board: missing",
        "all 40 pins",
    ),
    "no private bus": ("buttons", without_its_own_bus, "base board's own I2C: i2c-off", "not restarted"),
    "a config that became the kit's": (
        "system",
        never_installed_as_a_kit,
        "base board's own I2C: i2c-off",
        "another config or release Run `sudo liars-table install`",
    ),
    "no U3": ("lights", lambda k: k.base.own_bus.targets.pop(0x20), "lights' expander: missing", "U3"),
    "no U4": ("screens", lambda k: k.base.own_bus.targets.pop(0x21), "sockets' expander: missing", "U4"),
    "a drowned seat's screen": ("screens", drowned, "socket 2: overloaded", "U12"),
    "a drowned seat's reader": ("readers", drowned, "socket 2: overloaded", "J12"),
    "a plug that U4 does not see": ("screens", unnoticed, "socket 3: unnoticed", "U4"),
    "no buffer": ("screens", lambda k: k.base.bus.targets.clear(), "screens' multiplexer: missing", "U1"),
    "a short on the base board": (
        "screens",
        lambda k: setattr(k.base.bus, "write", failing(errno.ETIMEDOUT)),
        "screens' bus: held-low",
        "U1 and U2",
    ),
    "RESET open": (
        "screens",
        lambda k: setattr(k.base.multiplexer, "hold_in_reset", lambda _: None),
        "RESET of the multiplexer: dead",
        "U2 and U4",
    ),
    "no screen": (
        "screens",
        lambda k: k.base.multiplexer.channels[2].clear(),
        "screen of seat 3: missing",
        "JP1",
    ),
    "a shorted screen": (
        "screens",
        lambda k: k.base.multiplexer.shorted.add(0),
        "screen of seat 1: held-low",
        "socket 1 (J11)",
    ),
    "a poor cable": (
        "screens",
        lambda k: k.base.multiplexer.fastest_khz.update({1: 200}),
        "cable of seat 2: too-fast",
        "another cable",
    ),
    "a dead button": ("buttons", lambda k: k.dead_buttons.add((2, "OK")), "OK of seat 2: dead", "socket 2"),
    "a mute reader": ("readers", lambda k: k.mute(2), "reader of seat 2: silent", "HSU"),
    "a card on the wrong pad": (
        "readers",
        lambda k: k.misplaced.update({"1": 3}),
        "reader of seat 1: swapped",
        "came in on socket 3",
    ),
    "no UART": ("system", lambda k: k.give_the_header(None), "UART: uart-off", "install"),
    "the mini UART": ("system", lambda k: k.give_the_header("ttyS0"), "UART: wrong-uart", "Bluetooth"),
    "a console": ("system", lambda k: write(k.pi, {CONSOLES: "ttyAMA0 tty1\n"}), "UART: console", "console="),
    "a login": (
        "system",
        lambda k: write(k.pi, {"proc/9/cgroup": "0::/system.slice/serial-getty@ttyAMA0.service\n"}),
        "UART: console",
        "serial-getty@ttyAMA0",
    ),
    "a weak supply": (
        "system",
        lambda k: write(k.pi, {"sys/class/hwmon/hwmon1/in0_lcrit_alarm": "1"}),
        "power: under-voltage",
        "official supply",
    ),
}


def advice(finding):
    assert finding.cause
    assert finding.next_step
    assert not re.search(FOR_WIRING_BY_HAND, f"{finding.cause} {finding.next_step}")
    return " ".join((finding.where, finding.fact, finding.cause, finding.next_step))


@pytest.mark.parametrize("name", FAULTS)
def test_the_doctor_names_the_fault_once(kit, monkeypatch, name):
    check, damage, verdict, clue = FAULTS[name]
    if name == "a dead button":
        monkeypatch.setattr(checking, "PATIENCE", 0.1)
    damage(kit)
    (finding,) = kit.faults(check, questions=name in ("a dead button", "a card on the wrong pad"))
    assert f"{finding.part}: {finding.fault}" == verdict
    assert clue in advice(finding)


def test_a_sound_kit_with_empty_sockets_passes_every_check_and_names_no_pin_of_a_seat(kit):
    findings = kit.findings(*(part for part in CHECKS if part != "speed"))
    assert {finding.status for finding in findings} == {"ok"}
    assert [finding.fact for finding in findings if finding.part.startswith("socket ")] == [
        *(f"has seat {seat}" for seat in (1, 2, 3)),
        *["is empty"] * 3,
    ]
    of_a_seat = {finding.where for finding in findings if "of seat" in finding.part}
    assert of_a_seat == {f"socket {seat} (J1{seat})" for seat in (1, 2, 3)}


def test_a_base_board_with_no_seats_is_no_failure(kit):
    for seat in (1, 2, 3):
        kit.base.plug(seat, False)
    assert {finding.status for finding in kit.findings("sockets", *IN_SOCKETS)} == {"ok", "untested"}


def test_when_every_reader_is_mute_the_switches_on_the_base_board_are_suspected_too(kit):
    kit.base.plug(3, False)
    kit.mute(1, 2)
    assert [finding.where for finding in kit.faults("readers")][1:] == ["socket 2 (J12)", "U5 and U6"]


def test_what_only_the_builder_can_notice_gets_the_kits_advice(kit):
    swap(kit.base.multiplexer.channels, 0, 1)
    kit.misplaced["1"] = 2
    kit.board.is_lit = lambda *_: False
    kit.board.wires = replace(kit.board.wires, pwm_pins=set())
    kit.choose = lambda question, answers: "n" if "Did" in question else Bench.choose(kit, question, answers)
    found = [
        each for part in ("screens", "buttons", "lights", "buzzer", "revolver") for each in kit.faults(part)
    ]
    assert {finding.fault for finding in found if advice(finding)} == {"swapped", "dark", "silent", "still"}


def test_speed_times_the_readers_that_are_plugged_in_and_a_move(kit):
    kit.base.plug(1, False)
    kit.board.reader_clock.skips_waits = False
    *readers, _, screens = kit.findings("speed", questions=False)
    assert [(each.where, "a look" in each.fact) for each in readers] == [
        ("socket 2 (J12)", True),
        ("socket 3 (J13)", True),
    ]
    assert "complete in" in screens.fact


def test_on_a_pi_5_a_reader_on_serial0_is_told_that_it_has_the_debug_socket(kit):
    kit.config = Config("pi", (Seat(reader="pn532", port="/dev/serial0"), Seat()))
    write(kit.pi, {"proc/device-tree/model": "Raspberry Pi 5 Model B"})
    kit.give_the_header("ttyAMA10")
    assert [finding.next_step for finding in kit.faults("system")] == ['Give seat 1 port = "/dev/ttyAMA0"']


def test_the_command_checks_the_sockets_with_any_part_that_is_in_them(tmp_path):
    seats = "[[seat]]\n[[seat]]\n"
    write(
        tmp_path,
        {"kit": f'board = "simulated"\nlayout = "kit"\n{seats}', "wired": f'board = "simulated"\n{seats}'},
    )
    report = json.loads(liars_table("doctor", "buttons", "--json", "--config", tmp_path / "kit").stdout)
    assert (report["ok"], report["findings"][0]["part"]) == (True, "base board")
    assert "only the kit" in complaint(liars_table("doctor", "sockets", "--config", tmp_path / "wired"))


def test_a_uart_that_cannot_be_opened_is_not_put_down_to_the_readers(kit):
    def missing(path, *_):
        raise PartError(f"{path} does not exist.")

    line = kit.board.wires.kit.line
    line.system = line.system._replace(open=missing)
    assert {finding.next_step for finding in kit.faults("readers")} == {"Run `liars-table doctor system`"}


def test_the_owners_page_does_not_say_that_an_empty_sockets_reader_answers(tmp_path):
    with simulated_table(table_for(2, kit=True), tmp_path, random.Random(0), fast=True) as table:
        table.daemon.open()
        facts = {finding.where: finding.fact for finding in running.check(table.daemon)}
    assert (facts["socket 2 (J12)"], facts["J13"]) == ("PN532, answers", "is empty")

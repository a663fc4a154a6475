"""`doctor system` on the files of a Pi, and the supply while the servo moves."""

import errno
import json
import os
import shutil
import struct
from contextlib import closing, contextmanager
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from firmware_host import Fault
from firmware_host.cli.doctor import doctor
from firmware_host.config.pulses import PULSES
from firmware_host.config.shape import Config, Seat
from firmware_host.doctor import CHECKS, kernel_log, power, revolver
from firmware_host.doctor.checking import TableUnderTest
from firmware_host.helper.requests import Answer
from firmware_host.service.boot_config import BootNeeds, with_our_lines
from firmware_host.simulation.board import SimulatedBoard
from firmware_host.storage import folder
from tests.stand_ins.pi_files import write

TABLE = Config("pi", (Seat(),) * 2)
BOOT, LOG, ALARM = "boot/firmware/config.txt", "dev/kmsg", "sys/class/hwmon/hwmon1/in0_lcrit_alarm"
MODEL, SPEED = "proc/device-tree/model", "sys/bus/i2c/devices/i2c-1/of_node/clock-frequency"
PWM_PINS, ONE_WIRE = (
    "proc/device-tree/soc/gpio@7e200000/pwm_pins/brcm,pins",
    "sys/bus/w1/devices/w1_bus_master1",
)
INSTALLED = with_our_lines("", BootNeeds((12, 13)))
DIP = "2,412,9000000,-;hwmon hwmon1: Undervoltage detected!\n"

pytestmark = pytest.mark.linux


def cells(*numbers):
    return struct.pack(f">{len(numbers)}I", *numbers)


@pytest.fixture
def board(stack):
    return stack.enter_context(closing(SimulatedBoard(TABLE)))


@pytest.fixture
def examine(a_pi, board, monkeypatch):
    monkeypatch.setattr(revolver, "time", SimpleNamespace(sleep=lambda _: None))

    def examine(files=None, part="system", builder=None, **config):
        write(a_pi, files or {})
        return list(CHECKS[part](TableUnderTest(replace(TABLE, **config), board.wires, {}, builder, PULSES)))

    return examine


def faults(findings):
    return [finding for finding in findings if finding.fault]


def words(finding):
    return " ".join((finding.where, finding.fact, finding.cause, finding.next_step))


# The Pi's files; then the status, part and fault of the only finding, and a clue.
FAULTS = {
    "a slower bus than the config's": ({SPEED: cells(50_000)}, "warning I2C i2c-speed", "not restarted"),
    "the builder's own bus speed": (
        {SPEED: cells(400_000), BOOT: "dtparam=i2c_baudrate=400000" + INSTALLED},
        "warning I2C i2c-speed",
        "line 1 of /boot/firmware/config.txt",
    ),
    "a block for another speed": (
        {SPEED: cells(400_000), BOOT: with_our_lines("", BootNeeds((12, 13), 400))},
        "warning I2C i2c-speed",
        "another config",
    ),
    "a core clock that is let go": (
        {BOOT: INSTALLED + "core_freq_fixed=0"},
        "warning core clock core-clock",
        '"core_freq_fixed=0"',
    ),
    "PWM on GPIO 18": ({BOOT: INSTALLED + "dtoverlay=pwm"}, "fail PWM pwm-pin", '"dtoverlay=pwm"'),
    "booted with PWM on GPIO 18": ({PWM_PINS: cells(18)}, "fail PWM pwm-pin", "not restarted"),
    "no PWM for the buzzer": ({PWM_PINS: cells(12)}, "warning PWM buzzer-pwm", "GPIO 13"),
    "the audio jack": ({BOOT: INSTALLED + "dtparam=audio=on"}, "warning PWM audio-on", "dtparam=audio=on"),
    "SPI on": ({"dev/spidev0.0": ""}, "fail SPI pins-taken", "GPIO 9"),
    "SPI on by a line": (
        {"dev/spidev0.0": "", BOOT: "dtparam=spi=on" + INSTALLED},
        "fail SPI pins-taken",
        'line 1 of /boot/firmware/config.txt, "dtparam=spi=on" takes GPIO 9 (pin 21), the green LED',
    ),
    "1-Wire on": ({ONE_WIRE: ""}, "fail 1-Wire pins-taken", "NEXT of seat 1"),
    "an included line": (
        {BOOT: INSTALLED + "include more.txt", "boot/firmware/more.txt": "\ufeffdtoverlay=gpio-fan\r\n"},
        "fail gpio-fan pins-taken",
        "line 1 of /boot/firmware/more.txt",
    ),
    "groups": (
        {"etc/group": "gpio:x:1:liars-table\ni2c:x:2:pi"},
        "fail groups groups",
        "-aG i2c,dialout liars-table",
    ),
    "brltty": ({"proc/7/comm": "brltty\n"}, "fail brltty brltty", "apt remove"),
    "ModemManager": ({"proc/7/comm": "ModemManager\n"}, "warning ModemManager modemmanager", "udev"),
    "a weak supply": ({ALARM: "1\n", LOG: DIP}, "fail power under-voltage", "is too low"),
    "past dips": (
        {LOG: DIP + "2,413,9900000,-;Under-voltage detected! (0x00050005)\n"},
        "warning power under-voltage",
        "2 times since",
    ),
}


@pytest.mark.parametrize("name", FAULTS)
def test_the_doctor_names_the_fault_once(examine, name):
    files, verdict, clue = FAULTS[name]
    (finding,) = faults(examine(files))
    assert f"{finding.status} {finding.part} {finding.fault}" == verdict
    assert clue in words(finding)


def test_a_sound_pi_passes(examine):
    elsewhere = {ONE_WIRE: "", BOOT: INSTALLED + "dtoverlay=w1-gpio,gpiopin=26"}
    findings = examine({SPEED: cells(100_000), PWM_PINS: cells(12, 13), **elsewhere})
    assert {finding.status for finding in findings} == {"ok"}


def test_before_the_install_i2c_and_pwm_are_off(examine, a_pi, board):
    (a_pi / "dev/i2c-1").unlink()
    shutil.rmtree(board.pwm.path / "pwmchip2")
    i2c, clock, pwm = faults(examine({BOOT: ""}))
    assert (i2c.fault, clock.fault, pwm.fault) == ("i2c-off", "core-clock", "no-pwm")
    assert "lacks dtparam=i2c_arm=on" in i2c.cause
    assert {finding.status for finding in examine(servo=False) if finding.part == "PWM"} == {"warning"}


def test_a_pin_that_was_the_pwms_and_has_a_new_job(examine):
    (finding,) = faults(examine({PWM_PINS: cells(12, 13)}, buzzer_pin=26, reset_pin=13))
    assert (finding.fault, finding.fact) == ("pwm-pin", "has the pin of the multiplexer's RESET")
    assert "install" in finding.next_step


@pytest.mark.parametrize(
    ("model", "lines", "status"),
    [
        ("4 Model B", "", "warning"),
        ("4 Model B", "core_freq_min=400", "warning"),
        ("4 Model B", "core_freq_min=500", "ok"),
        ("4 Model B", "core_freq=250", "warning"),
        ("4 Model B", "[pi3]\ncore_freq_fixed=1", "warning"),
        ("3 Model B", "core_freq=250", "ok"),
        ("Zero 2 W", "force_turbo=1", "ok"),
        ("5 Model B", "", "ok"),
    ],
)
def test_the_core_clock_is_judged_by_the_model(examine, model, lines, status):
    findings = examine({MODEL: f"Raspberry Pi {model} Rev 1.0\0", BOOT: lines})
    assert [finding.status for finding in findings if finding.part == "core clock"] == [status]


def test_a_log_that_cannot_be_read_is_not_taken_for_a_clean_one(examine, a_pi):
    (a_pi / LOG).unlink()
    supply = examine()[-1]
    assert (supply.status, "/dev/kmsg cannot be read" in supply.fact) == ("untested", True)


def test_the_log_is_read_past_lost_records_until_it_would_block(a_pi, monkeypatch):
    answers = [DIP.encode(), OSError(errno.EPIPE, ""), DIP.encode(), OSError(errno.EAGAIN, "")]

    def read(*_):
        if isinstance(answer := answers.pop(0), OSError):
            raise answer
        return answer

    monkeypatch.setattr(kernel_log, "os", SimpleNamespace(**{**vars(os), "read": read}))
    log = kernel_log.KernelLog()
    assert (log.dips(), log.trouble) == (2, None)


def test_the_log_is_opened_before_the_state_gives_up_root(a_pi, tmp_path, monkeypatch):
    open_state = folder.open_state

    @contextmanager
    def losing_the_log(*arguments, **options):
        (a_pi / LOG).unlink()
        with open_state(*arguments, **options) as state:
            yield state

    monkeypatch.setattr(folder, "open_state", losing_the_log)
    monkeypatch.setattr("firmware_host.cli.doctor.interrupt_on_stop_signals", lambda: None)
    write(a_pi, {LOG: DIP, "table.toml": 'board = "pi"\n[[seat]]\n[[seat]]'})
    options = ["--json", "--config", str(a_pi / "table.toml"), "--state", str(tmp_path / "state")]
    done = CliRunner().invoke(doctor, ["system", *options])
    assert "once since the Pi started" in json.loads(done.stdout)["findings"][-1]["fact"]


@pytest.mark.parametrize("moved", ["y", "n"])
@pytest.mark.parametrize(
    ("before", "after_the_poll", "status", "blamed"),
    [
        ({}, {}, "ok", False),
        ({}, {LOG: DIP}, "fail", True),
        ({}, {ALARM: "1\n"}, "fail", True),
        ({LOG: DIP}, {}, "ok", False),
        ({LOG: DIP}, {LOG: DIP + DIP}, "fail", True),
        ({LOG: DIP, ALARM: "1\n"}, {}, "fail", False),
    ],
)
def test_the_servo_is_blamed_only_for_a_new_dip(
    examine, a_pi, monkeypatch, moved, before, after_the_poll, status, blamed
):
    monkeypatch.setattr(power, "time", SimpleNamespace(sleep=lambda _: write(a_pi, after_the_poll)))
    builder = SimpleNamespace(do=print, choose=lambda question, _: moved if "move" in question else "n")
    _, supply = examine({LOG: "", **before}, "revolver", builder)
    assert (supply.status, "servo" in (supply.cause or "")) == (status, blamed)


def test_in_the_services_sandbox_other_programs_are_known_by_their_units(examine, a_pi, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 990)
    hidden = {"proc/self/mounts": "proc /proc proc rw,nosuid,hidepid=invisible 0 0"}
    assert [each.fact for each in examine(hidden) if each.part == "brltty"] == ["is not running as a service"]
    (a_pi / "sys/fs/cgroup/system.slice/brltty-udev.service").mkdir(parents=True)
    assert [each.fault for each in examine() if each.part == "brltty"] == ["brltty"]


@pytest.mark.parametrize(
    ("log", "status", "words"),
    [
        ("kernel: Booting Linux on physical CPU 0x0", "ok", "no under-voltage"),
        ("kernel: usb 1-1: new device", "untested", "only the last lines"),
        (f"10:01 {DIP}10:02 {DIP}", "warning", "2 times"),
        (None, "untested", "may not read"),
    ],
)
def test_there_past_dips_come_from_the_root_helper(a_pi, board, monkeypatch, log, status, words):
    def ask(_):
        if log is None:
            raise Fault("no answer")
        return Answer(text=log)

    monkeypatch.setattr("firmware_host.helper.client.ask", ask)
    (a_pi / LOG).unlink(missing_ok=True)
    table = TableUnderTest(TABLE, board.wires, {}, open_kernel_log=kernel_log.log_for_the_service)
    found = power.Supply(table).since_boot()
    assert (found.status, words in found.fact, "sudo" in found.fact) == (status, True, False)

"""The unit, and the daemon's side of it."""

import os
import re
import select
import shlex
import socket
import subprocess
import sys
import uuid
from contextlib import closing

import pytest
from click.testing import CliRunner

from firmware_host import service
from firmware_host.cli import liars_table as commands
from firmware_host.daemon import notify
from firmware_host.outputs import at_rest
from firmware_host.simulation.board import SimulatedBoard, table_for
from hardware import pi
from hardware.emulated.i2c import EmulatedBus
from hardware.expander import Expander
from hardware.pwm import open_channel
from hardware.servo import HardwareServo
from tests.command import COMMAND, PATIENCE, ROOT, Running, complaint, liars_table, make_table
from tests.table import Table, liars_deck

UNIT = ROOT / "systemd" / "liars-table.service"
WATCHDOG = 0.2

pytestmark = pytest.mark.linux


def settings(key):
    return re.findall(rf"^{key}=(.*)$", UNIT.read_text(), re.MULTILINE)


def test_systemd_verifies_it_and_rates_it_under_2_5(systemd_analyze):
    verified = subprocess.run(
        [systemd_analyze, "verify", "--recursive-errors=no", UNIT], capture_output=True, text=True, check=True
    )
    assert verified.stderr == ""
    subprocess.run(
        [systemd_analyze, "security", "--offline=true", "--threshold=24", UNIT],
        capture_output=True,
        check=True,
    )


def test_nothing_in_it_cuts_off_the_hardware():
    cutting = (
        "PrivateDevices",
        "ProcSubset",
        "ProtectKernelTunables",
        "PrivateUsers",
        "ProtectClock",
        "Device\\w+",
    )
    assert not [value for key in cutting for value in settings(key)]
    assert settings("SupplementaryGroups") == ["gpio i2c spi dialout audio"]


def test_it_waits_neither_for_a_network_nor_for_the_first_boots_questions():
    waited_for = {
        unit for key in ("After", "Requires", "Wants") for line in settings(key) for unit in line.split()
    }
    assert waited_for == {"systemd-modules-load.service", "systemd-udev-trigger.service"}


def test_it_agrees_with_the_code():
    assert settings("ExecStart")[0].endswith(f"--service --config {service.CONFIG} --state {service.STATE}")
    assert settings("RestartPreventExitStatus") == [str(service.BAD_CONFIG)]


@pytest.mark.parametrize(
    ("status", "asked"), [(service.SHUT_DOWN, "--no-block poweroff\n"), (0, ""), ("ABRT", "")]
)
def test_only_a_seats_asking_powers_the_pi_off(tmp_path, status, asked):
    (tmp_path / "systemctl").write_text('#!/bin/sh\necho "$@"\n')
    (tmp_path / "systemctl").chmod(0o755)
    (line,) = (line[1:].replace("$$", "$") for line in settings("ExecStopPost") if line.startswith("+"))
    environment = {"PATH": str(tmp_path), "EXIT_STATUS": str(status)}
    assert subprocess.check_output(shlex.split(line), env=environment, text=True) == asked


class Systemd:
    def __init__(self, stack, arguments, address, program=COMMAND):
        self.socket = stack.enter_context(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM))
        self.socket.bind(address.replace("@", "\0"))
        self.socket.settimeout(PATIENCE)
        self.events, self.into = os.pipe()
        self.journal, journal = os.pipe()
        for end in (self.events, self.into, self.journal):
            stack.callback(os.close, end)
        environment = {"NOTIFY_SOCKET": address, "WATCHDOG_USEC": str(int(WATCHDOG * 1e6))}
        environment["JOURNAL_STREAM"] = f"{os.fstat(journal).st_dev}:{os.fstat(journal).st_ino}"
        streams = {"stdin": subprocess.PIPE, "stdout": self.into, "stderr": journal}
        command = [*program, *map(str, arguments), "--service"]
        self.daemon = stack.enter_context(
            subprocess.Popen(command, cwd=ROOT, env=os.environ | environment, **streams)
        )
        stack.callback(self.daemon.terminate)
        os.close(journal)

    def type(self, *lines):
        self.daemon.stdin.write("".join(f"{line}\n" for line in lines).encode())
        self.daemon.stdin.flush()

    def until(self, words):
        while words not in (message := self.socket.recv(4096).decode()):
            pass
        return message

    def is_silent_for(self, seconds):
        return not select.select([self.socket], [], [], seconds)[0]


WEDGED_WHILE_A_FILE_EXISTS = """
import os, sys, time
from firmware_host.cli import main
from firmware_host.referee import Referee

wedge, handle = sys.argv.pop(1), Referee.handle

def wedged(*arguments):
    while os.path.exists(wedge):
        time.sleep(0.01)
    return handle(*arguments)

Referee.handle = wedged
main()
"""


@pytest.mark.parametrize("address", ["a path", "abstract"])
def test_ready_status_and_pings_arrive_and_the_pings_stop_while_the_loop_is_wedged(stack, tmp_path, address):
    address = str(tmp_path / "notify") if address == "a path" else f"@{uuid.uuid4()}"
    program = [sys.executable, "-c", WEDGED_WHILE_A_FILE_EXISTS, wedge := tmp_path / "wedge"]
    systemd = Systemd(stack, make_table(tmp_path), address, program)
    assert systemd.socket.recv(4096) == b"READY=1\nSTATUS=In the lobby, with 0 cards enrolled"
    for _ in range(3):
        systemd.until("WATCHDOG=1")
    systemd.type("start liars-deck")
    assert systemd.until("STATUS=") == "STATUS=Liar's Deck, round 1: waiting for Seat 1 and Seat 2"

    wedge.touch()
    for _ in range(50):
        if systemd.is_silent_for(5 * WATCHDOG):
            break
        systemd.socket.recv(4096)
    assert (systemd.is_silent_for(5 * WATCHDOG), systemd.daemon.poll()) == (True, None)
    wedge.unlink()
    systemd.until("WATCHDOG=1")


def test_shut_down_in_the_menu_exits_as_the_unit_expects(stack, tmp_path):
    arguments, keys = (
        make_table(tmp_path),
        ["menu 1", *["press 1 next"] * 7, "press 1 ok", "press 1 ok", "hold 1 ok"],
    )
    systemd = Systemd(stack, arguments, str(tmp_path / "notify"))
    systemd.type(*keys)
    systemd.until("STOPPING=1")
    assert [str(systemd.daemon.wait(PATIENCE))] == settings("SuccessExitStatus")
    assert os.read(systemd.journal, 4096).startswith(b"<6>The table is ready")
    assert liars_table(*arguments, stdin="\n".join(keys)).returncode == 0


def test_a_bad_config_is_told_to_systemd_and_is_not_started_again(stack, tmp_path):
    systemd = Systemd(stack, make_table(tmp_path, top="sevro = false"), str(tmp_path / "notify"))
    assert 'Did you mean "servo"' in systemd.until("STATUS=")
    assert [str(systemd.daemon.wait(PATIENCE))] == settings("RestartPreventExitStatus")
    assert os.read(systemd.journal, 4096).startswith(b"<3>")


@pytest.fixture
def board(a_pi, stack, monkeypatch):
    board = stack.enter_context(closing(SimulatedBoard(table_for(5))))
    monkeypatch.setattr(pi, "HeaderBus", lambda number=1: board.bus if number == 1 else EmulatedBus())
    monkeypatch.setattr(pi, "pwm_class", lambda: board.pwm.path)
    return board


@pytest.mark.parametrize(("status", "lit"), [("KILL", False), (str(service.BAD_CONFIG), True)])
def test_rest_stops_the_servo_and_blanks_the_screens_unless_they_tell_of_a_bad_config(board, status, lit):
    del board.multiplexer.channels[1][0x3C]
    HardwareServo(open_channel(board.pwm.path, 12)).move(1100)
    at_rest.tell_every_screen(at_rest.stopped_view('unknown key "sevro"', "check"))
    assert CliRunner().invoke(commands, ["rest"], env={"EXIT_STATUS": status}).exit_code == 0
    assert board.pwm.pulse_us is None
    assert [bool(board.screen(seat).getbbox()) for seat in (1, 3, 5)] == [lit] * 3


def test_rest_puts_the_kits_lights_out(a_pi, stack, monkeypatch):
    kit = stack.enter_context(closing(SimulatedBoard(config := table_for(2, kit=True))))
    monkeypatch.setattr(
        pi, "HeaderBus", lambda number=1: {1: kit.bus, config.sockets.bus: kit.base.own_bus}[number]
    )
    lights = Expander(kit.base.own_bus)
    lights.set_pin(config.wiring.led(2, "red"), True)
    lights.set_up()
    assert kit.is_lit(2, "red")
    assert CliRunner().invoke(commands, ["rest"]).exit_code == 0
    assert not kit.is_lit(2, "red")


def test_the_service_puts_a_bad_config_on_the_screens(board, tmp_path, monkeypatch):
    shown = []
    monkeypatch.setattr(at_rest, "draw", lambda view, draw=at_rest.draw: shown.append(view) or draw(view))
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setattr("faulthandler.enable", lambda: None)
    done = CliRunner().invoke(commands, [*map(str, make_table(tmp_path, top="sevro = 1")[:5]), "--service"])
    assert (done.exit_code, bool(board.screen(4).getbbox())) == (service.BAD_CONFIG, True)
    assert shown[0].notice.startswith('unknown key "sevro"')


def test_the_status_is_never_ahead_of_the_revolver(monkeypatch):
    monkeypatch.setenv("NOTIFY_SOCKET", "unused")
    table, notifier, sent = liars_deck(2, bullets=(1, 1)), notify.Notifier(), []
    notifier.ready(table.referee, list, lambda: table.now)
    notifier._send = sent.append
    table.unplug(2)
    table.play(1, "ace")
    table.liar(2)
    table.press(1, "ok")
    notifier.play([])
    assert not sent
    table.watch()
    notifier.play([])
    assert sent == ["STATUS=Liar's Deck: Bob has won; the reader of seat 2 is down"]
    assert notify.status(Table(pads=[]).referee.table()).endswith("no seat has a reader")


def test_commands_find_the_installed_table_and_say_how_to_get_at_it(tmp_path, monkeypatch):
    arguments = make_table(tmp_path, Table().box[:3])
    installed = "from firmware_host import service as s\n"
    installed += f"s.CONFIG, s.STATE = s.Path('{arguments[2]}'), s.Path('{arguments[4]}')\n"
    monkeypatch.setattr("tests.command.COMMAND", [*COMMAND[:2], installed + COMMAND[2]])
    assert "3 cards" in liars_table("cards", "list").stdout
    assert "is good" in liars_table("check").stdout
    with Running(arguments):
        assert service.STOP_IT in complaint(liars_table("doctor"))
    monkeypatch.setattr(
        "tests.command.COMMAND",
        [*COMMAND[:2], f"import os; os.access = lambda *_: False\n{installed}{COMMAND[2]}"],
    )
    assert "sudo" in complaint(liars_table("cards", "list"))


def test_the_start_loads_no_library_that_it_can_do_without():
    program = "import sys, firmware_host.cli.serve, hardware.gpiod_pins, firmware_host.config as config; "
    program += "config.load_config('systemd/table.toml'); print(*sys.modules)"
    loaded = subprocess.check_output([*COMMAND[:2], program], cwd=ROOT, text=True).split()
    slow = {"PIL", "luma", "smbus2", "importlib.metadata", "colorzero", "gpiozero", "starlette", "segno"}
    assert (slow.intersection(loaded), "gpiod" in loaded) == (set(), True)

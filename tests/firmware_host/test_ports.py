"""Readers on the wrong kind of port, and on Windows and macOS."""

import subprocess
import sys

import pytest

from firmware_host import Fault
from firmware_host.cli.doctor import doctor
from firmware_host.cli.install import install, uninstall
from firmware_host.config import load_config
from hardware import PartError, pi
from hardware.readers.kinds import Plug
from tests.command import ROOT, complaint, liars_table

HSU = "A PN532 must be set to HSU (both switches off) and be on a serial port"


@pytest.fixture
def table_with(tmp_path):
    def load(reader, *ports, board="none"):
        seats = "".join(
            f'[[seat]]\nreader = "{reader}"\n' + (f"port = {port!r}\n" if port else "") for port in ports
        )
        (tmp_path / "table.toml").write_text(f'board = "{board}"\n{seats}[[seat]]\n'.replace("\\\\", "\\"))
        return load_config(str(tmp_path / "table.toml"))

    return load


def test_a_pn532_on_i2c_is_told_to_be_set_to_hsu():
    assert HSU in complaint(liars_table("check", "--config", ROOT / "tests/inputs/pn532-on-i2c.toml"))
    assert HSU in complaint(liars_table("read", "--reader", "pn532", "--port", "/dev/i2c-1"))


@pytest.mark.parametrize(
    "port",
    [
        *("/dev/i2c-0", "/dev/i2c/1", "i2c", "I2C1", "i2c:1:0x24", "0x24", 0x24, "pn532_i2c:/dev/i2c-1"),
        *("/dev/spidev0.0", "spidev1.2", "SPI", "pn532_spi:/dev/spidev0.0:50000", "CE0", "GPIO8"),
        *("uart", "pn532_uart:/dev/ttyS0", "usb:072f:2200", "/dev/hidraw0", "/dev/input/event3"),
    ],
)
def test_so_is_one_on_any_other_connection(table_with, port):
    with pytest.raises(Fault) as refusal:
        table_with("pn532", port)
    assert HSU in str(refusal.value)


@pytest.mark.parametrize(
    ("reader", "port", "advice"),
    [
        ("rdm6300", "/dev/input/by-id/usb-Sycreader-event-kbd", 'its kind is "keyboard"'),
        ("lines", "/dev/spidev0.0", 'its kind is "rc522"'),
        ("id12", "/dev/i2c-1", "must be on a serial port"),
        ("7941e", "GPIO15", "must be on a serial port"),
        ("pn532", "ACS ACR122U PICC Interface 00 00", "PC/SC"),
        pytest.param("keyboard", "/dev/ttyUSB0", "/dev/input/by-path", marks=pytest.mark.linux),
        pytest.param("keyboard", "/dev/hidraw0", "/dev/input/by-path", marks=pytest.mark.linux),
        pytest.param("rc522", "/dev/i2c-1", "/dev/spidev0.0", marks=pytest.mark.linux),
        pytest.param("rc522", "/dev/ttyACM0", 'reader = "lines"', marks=pytest.mark.linux),
    ],
)
def test_other_readers_are_told_their_own_kind_of_port(table_with, reader, port, advice):
    with pytest.raises(Fault, match=f"seat 1 is on {port}.*{advice}"):
        table_with(reader, port)


@pytest.mark.parametrize(
    "port",
    [
        *("COM3", "\\\\.\\COM12", "/dev/cu.usbserial-1410", "socket://127.0.0.1:7000", "/dev/serial0"),
        *("/dev/serial/by-id/usb-WCH_UART+SPI+I2C-if00", "/dev/pts/4", "/dev/spitfire", "/home/i2c/reader"),
    ],
)
def test_a_serial_port_is_taken_by_any_of_its_names(table_with, port):
    assert table_with("pn532", port).plugs == {1: Plug("pn532", port)}


@pytest.mark.parametrize(
    ("system", "names", "example"),
    [
        ("win32", ("com3", "\\\\.\\COM3"), "COM3"),
        pytest.param(
            "darwin",
            ("/dev/tty.usbserial-1", "/dev/cu.usbserial-1"),
            "/dev/cu.usbserial",
            marks=pytest.mark.posix,
        ),
    ],
)
def test_windows_and_macos_have_ports_of_their_own(table_with, monkeypatch, system, names, example):
    table_with("pn532", "COM3")  # so that all is imported as for this system
    monkeypatch.setattr(sys, "platform", system)
    with pytest.raises(Fault, match="the same port"):
        table_with("pn532", *names)
    for port in (None, " ", "i2c"):
        with pytest.raises(Fault, match=f"such as {example}"):
            table_with("pn532", port)


@pytest.mark.parametrize("system", ["win32", "darwin"])
@pytest.mark.parametrize("reader", ["keyboard", "rc522"])
def test_two_kinds_need_linux_even_if_emulated_or_remembered(table_with, monkeypatch, system, reader):
    table_with("pn532", "COM3")
    remembered = Plug(reader, "/dev/from-a-backup").driver()
    monkeypatch.setattr(sys, "platform", system)
    with pytest.raises(Fault, match="of seat 1 needs Linux"):
        table_with(reader, None, board="simulated")
    with pytest.raises(PartError, match="needs Linux"):
        remembered.check()


@pytest.mark.parametrize("system", ["win32", "darwin"])
@pytest.mark.parametrize("command", [install, uninstall])
def test_the_service_needs_linux(tmp_path, monkeypatch, system, command):
    monkeypatch.setattr(sys, "platform", system)
    with pytest.raises(Fault, match=r"needs Linux.*liars-table host"):
        command.main(["--root", str(tmp_path)])
    assert not any(tmp_path.iterdir())


def test_the_doctor_refuses_a_pis_config_on_a_laptop(table_with, tmp_path, monkeypatch):
    table_with("pn532", "COM3", board="pi")
    monkeypatch.setattr(pi, "ROOT", tmp_path)
    monkeypatch.delattr("os.O_NONBLOCK", raising=False)  # as on Windows
    monkeypatch.setattr("firmware_host.cli.doctor.interrupt_on_stop_signals", lambda: None)
    with pytest.raises(PartError, match="not a Raspberry Pi"):
        doctor.main(["--config", str(tmp_path / "table.toml")])


def test_their_drivers_import_without_linuxs_libraries():
    script = (
        "import sys, hardware.readers.port; sys.modules.update(fcntl=None, periphery=None);"
        "import hardware.readers.keyboard, hardware.readers.rc522"
    )
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=False).returncode == 0

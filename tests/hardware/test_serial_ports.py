"""Serial ports as Windows and macOS have them, and readers on a socket."""

import errno
import sys
from contextlib import closing
from unittest.mock import Mock

import pytest
import serial
from serial.tools.list_ports_common import ListPortInfo
from serial.urlhandler import protocol_socket

from hardware import PartError
from hardware.emulated.readers import EMULATORS
from hardware.emulated.serial_line import SerialLine
from hardware.emulated.tcp import TcpPort
from hardware.readers.kinds import KINDS, Plug
from hardware.serial_ports import is_there, serial_ports, usb_id
from tests.command import PATIENCE

CH340, CP2102, FTDI, FT2232 = (0x1A86, 0x7523), (0x10C4, 0xEA60), (0x0403, 0x6001), (0x0403, 0x6010)


def listed(device, chip=(None, None), location=None, serial_number=None):
    port = ListPortInfo(device, skip_link_detection=True)
    (port.vid, port.pid), port.location, port.serial_number = chip, location, serial_number
    return port


PORTS = {
    "win32": [
        listed("COM1"),  # on the main board
        listed("COM4"),  # Bluetooth
        listed("COM7", CH340, "1-2", ""),
        listed("COM3", CH340, "1-1", ""),
        listed("COM8", FTDI, None, "A50285BIA"),  # FTDI's driver gives no location
        listed("COM9", FTDI, None, "AB0KX3T1A"),
    ],
    "darwin": [
        listed("/dev/cu.Bluetooth-Incoming-Port"),
        listed("/dev/cu.JBLFlip5"),
        listed("/dev/cu.usbserial-0001", CP2102, "20-1", "0001"),
        listed("/dev/cu.SLAB_USBtoUART", CP2102, "20-1", "0001"),
        listed("/dev/cu.usbserial-1420", CH340, "20-2"),
        listed("/dev/cu.wchusbserial1420", CH340, "20-2"),
        listed("/dev/cu.usbserial-14300", FT2232, "20-3"),  # one adapter with two ports
        listed("/dev/cu.usbserial-14301", FT2232, "20-3"),
    ],
}


@pytest.fixture
def on(monkeypatch):
    def become(system, order=list):
        monkeypatch.setattr(sys, "platform", system)
        monkeypatch.setitem(
            sys.modules, "serial.tools.list_ports", Mock(comports=lambda: order(PORTS[system]))
        )

    return become


def test_windows_offers_each_usb_adapter_and_no_other_port(on):
    on("win32")
    assert serial_ports() == ["COM3", "COM7", "COM8", "COM9"]


@pytest.mark.parametrize("order", [list, reversed])
def test_a_mac_offers_each_port_once_and_by_the_same_name_whatever_drivers_it_has(on, order):
    on("darwin", order)
    assert serial_ports() == [
        f"/dev/cu.{name}"
        for name in ("usbserial-0001", "usbserial-14300", "usbserial-14301", "wchusbserial1420")
    ]


@pytest.mark.parametrize(
    ("port", "known_as"),
    [("COM3", "1a86:7523"), ("\\\\.\\com8", "0403:6001 A50285BIA"), ("COM4", ""), ("COM20", "")],
)
def test_an_adapter_is_known_by_its_chip_and_any_serial_number(on, port, known_as):
    on("win32")
    assert usb_id(port) == known_as


@pytest.mark.parametrize(("system", "taken_on_trust"), [("win32", True), ("darwin", False)])
def test_windows_is_not_asked_whether_a_port_exists(on, tmp_path, system, taken_on_trust):
    on(system)
    assert is_there(str(tmp_path / "COM3")) == taken_on_trust


@pytest.mark.parametrize(
    ("error", "advice"),
    [
        (OSError(errno.ENOENT, "The system cannot find the file specified."), "does not exist. Plug"),
        (OSError(errno.ENOENT, "Das System kann die angegebene Datei nicht finden."), "does not exist. Plug"),
        (OSError(errno.EACCES, "Access is denied."), "is in use. Close the other program"),
    ],
)
def test_a_com_port_that_is_missing_or_taken_is_told_by_pyserials_words(monkeypatch, error, advice):
    refusal = serial.SerialException(f"could not open port 'COM3': {error!r}")  # as in its serialwin32.py
    monkeypatch.setattr(serial, "Serial", Mock(side_effect=refusal))
    with pytest.raises(PartError, match=f"the port COM3 {advice}"):
        Plug("pn532", "COM3").driver().check()


def test_this_systems_own_word_for_a_missing_port_is_understood():
    with pytest.raises(PartError, match="the port COM250 does not exist"):
        Plug("pn532", "COM250").driver().check()


@pytest.mark.parametrize("kind", [kind for kind in KINDS if KINDS[kind].bus == "serial"])
def test_a_reader_on_a_socket_reads_a_card_and_is_missed_once_it_is_gone(stack, monkeypatch, kind):
    monkeypatch.setattr(protocol_socket, "time", Mock())  # it sleeps for 0.3 s as it closes
    reader, uid = EMULATORS[kind](), "0A0012D687" if 5 in KINDS[kind].uid_bytes else "04A1B2C3D4E5F6"
    line = stack.enter_context(closing(SerialLine(reader, port=TcpPort())))
    driver = stack.enter_context(closing(Plug(kind, line.path).driver()))
    driver.check()
    reader.place(uid)
    assert next(read for _ in range(PATIENCE) for read in driver.look()) == uid
    line.close()
    with pytest.raises(PartError, match="stopped working"):
        [list(driver.look()) for _ in range(PATIENCE)]

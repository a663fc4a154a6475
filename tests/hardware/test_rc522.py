"""The RC522's driver on its emulator, and that emulator under a driver from PyPI."""

import ctypes
import importlib.util
import random
import sys
import time
from contextlib import closing
from unittest.mock import MagicMock

import pytest

from hardware import PartError
from hardware.emulated.rc522 import EmulatedRC522
from hardware.emulated.spi import SpiSocket
from hardware.emulated.type_a import crc
from hardware.readers.rc522 import RC522

SHORT, USUAL, LONG = "9EB36E66", "0411C25A2F6680", "0102030405060708090A"


@pytest.fixture
def chip():
    return EmulatedRC522()


@pytest.fixture
def driver(chip, stack):
    return stack.enter_context(closing(RC522(stack.enter_context(closing(SpiSocket(chip))).path)))


@pytest.fixture
def pi_rc522(chip, monkeypatch):
    if not importlib.util.find_spec("pirc522"):
        pytest.skip("needs pi-rc522: make .venv/clients")
    spi = MagicMock(xfer2=lambda data: list(chip.transfer(bytes(data))))
    stand_ins = ("spidev", "RPi", "RPi.GPIO")
    for name in stand_ins:
        monkeypatch.setitem(sys.modules, name, MagicMock())
    monkeypatch.setattr("pirc522.rfid.SPIClass", lambda: spi)
    return importlib.import_module("pirc522").RFID()


@pytest.mark.parametrize("uid", [SHORT, USUAL])
def test_a_driver_that_we_did_not_write_reads_the_emulator(chip, pi_rc522, uid):
    assert pi_rc522.read_id() is None
    chip.place(uid)
    time.sleep(0.01)
    assert bytes(pi_rc522.read_id()).hex().upper() == uid


def test_that_driver_meets_a_collision_where_two_cards_lie(chip, pi_rc522):
    chip.place(SHORT)
    chip.place("9EB36E67")
    time.sleep(0.01)
    assert (pi_rc522.request(), pi_rc522.anticoll()[0]) == ((False, 16), True)
    assert (pi_rc522.dev_read(0x06) & 0x08, pi_rc522.dev_read(0x0E) & 0x3F) == (0x08, 25)


def test_transceive_waits_for_start_send_unless_that_was_left_set(chip, pi_rc522):
    def transceive():
        for register, value in ((0x01, 0x00), (0x04, 0x7F), (0x09, 0x26), (0x01, 0x0C)):
            pi_rc522.dev_write(register, value)

    def has_sent():
        return bool(pi_rc522.dev_read(0x04) & 0x40)

    transceive()
    assert not has_sent()
    pi_rc522.dev_write(0x0D, 0x87)
    assert has_sent()
    transceive()
    assert has_sent()


def test_the_crc_is_that_of_the_standards_examples():
    assert [crc(bytes.fromhex(data)).hex() for data in ("0000", "1234", "5000")] == ["a01e", "26cf", "57cd"]


@pytest.mark.linux
def test_ids_of_every_length_are_read_whole_and_the_field_is_then_off(chip, driver):
    assert list(driver.look()) == []
    for uid in (SHORT, USUAL, LONG, "0A0012D687"):
        chip.place(uid)
    assert (sorted(driver.look()), chip.field_is_on) == (sorted([SHORT, USUAL, LONG]), False)


@pytest.mark.parametrize("collided_bit", [0, 1])
@pytest.mark.linux
def test_six_cards_that_differ_in_any_bits_are_all_listed(chip, driver, collided_bit):
    rng, chip.collided_bit = random.Random(collided_bit), collided_bit
    for _ in range(12):
        size = rng.choice([7, 10])
        first = int.from_bytes(b"\x04" + rng.randbytes(size - 1))
        uids = {f"{first ^ 1 << rng.randrange(8 * size - 8):0{2 * size}X}" for _ in range(5)} | {SHORT}
        chip.lift()
        for uid in uids:
            chip.place(uid)
        assert sorted(driver.look()) == sorted(uids)


@pytest.mark.parametrize("level", [0x00, 0xFF])
@pytest.mark.linux
def test_a_loose_wire_is_named_and_a_chip_that_lost_power_is_set_up_again(chip, driver, level):
    chip.place(USUAL)
    driver.check()
    chip.floats_at = level
    with pytest.raises(PartError, match="no RC522 answers"):
        driver.check()
    chip.floats_at = None
    chip.power_cycle()
    assert (list(driver.look()), driver.firmware()) == ([USUAL], "92")


@pytest.mark.linux
def test_on_a_spidev_each_transfer_is_one_message_in_mode_0(chip, tmp_path, monkeypatch):
    settings = {}

    def ioctl(_, request, argument, *more):
        if request != 0x40206B00:  # SPI_IOC_MESSAGE(1)
            settings[request & 0xFF] = argument[0]
            return
        answer = chip.transfer(ctypes.string_at(argument.tx_buf, argument.len))
        ctypes.memmove(argument.rx_buf, answer, argument.len)

    monkeypatch.setattr("fcntl.ioctl", ioctl)
    (device := tmp_path / "spidev0.0").touch()
    chip.place(USUAL)
    with closing(RC522(str(device))) as driver:
        assert (list(driver.look()), settings) == ([USUAL], {1: 0, 3: 8, 4: 1_000_000})

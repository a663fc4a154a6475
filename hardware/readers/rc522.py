"""The RC522 (NXP's MFRC522) on SPI. It lists every card on its pad."""

import math
from collections.abc import Iterator

from hardware import PartError
from hardware.readers import is_phone
from hardware.readers.pn532 import POWER_DOWN, POWER_UP
from hardware.readers.port import SYSTEM, System
from hardware.readers.spi import SpiPort
from hardware.readers.type_a import CardReply, next_card

# Registers, from the data sheet's section 9.
_COMMAND, _INTERRUPTS, _ERRORS, _FIFO, _FIFO_LEVEL = 0x01, 0x04, 0x06, 0x09, 0x0A
_BIT_FRAMING, _COLLISION, _ANTENNA, _MODULATION, _VERSION = 0x0D, 0x0E, 0x14, 0x15, 0x37
_TIMER_MODE, _TIMER_PRESCALER, _TIMER_HIGH, _TIMER_LOW = 0x2A, 0x2B, 0x2C, 0x2D

_IDLE, _TRANSCEIVE, _RESET = 0x00, 0x0C, 0x0F
_START_SEND = 0x80
_RECEIVED, _TIMED_OUT = 0x20, 0x01
_COLLIDED, _GARBLED = 0x08, 0x13  # the second is overflow, parity or protocol
_FIELD_OFF, _FIELD_ON = 0x80, 0x83

_SETTINGS = {
    _TIMER_MODE: 0x80,  # it starts as sending ends
    _TIMER_PRESCALER: 0xA9,  # 25 microseconds a tick
    _TIMER_HIGH: 0,
    _TIMER_LOW: 60,  # a card answers within 0.1 ms, and objects to a halt within 1 ms
    _MODULATION: 0x40,  # 100% ASK, as type A needs
    _ANTENNA: _FIELD_OFF,
}

_STARTING = 0.05  # seconds, for the crystal
_WORK_WAIT, _BETWEEN_ASKS = 0.25, 0.0002
_MOST_POLLS = 64
_PATIENCE = 3  # polls in a row with no new card. A card that was left half selected ignores one


class RC522:
    """Opens its port when it is first used, and again after `close`. Failures are PartError."""

    def __init__(self, path: str, system: System = SYSTEM) -> None:
        self._path, self._system = path, system
        self._port: SpiPort | None = None
        self._field_off_at = -math.inf

    def check(self) -> None:
        if not self.answers():
            raise self._no_answer()

    def firmware(self) -> str:
        return f"{self._read(_VERSION)[0]:02X}"

    def answers(self) -> bool:
        """Clones give any version, so the test is that it keeps a setting, which a dip in power resets."""
        if not (self._port and self._is_set_up()):
            self._write(_COMMAND, _RESET)
            self._system.sleep(_STARTING)
            for register, value in _SETTINGS.items():
                self._write(register, value)
            return self._is_set_up()
        return True

    def look(self) -> Iterator[str]:
        """Yields each id on the pad once. The field is on only during a look, which wakes halted cards."""
        self.check()
        self._system.sleep(max(0, self._field_off_at + POWER_DOWN - self._system.monotonic()))
        self._write(_ANTENNA, _FIELD_ON)
        self._system.sleep(POWER_UP)
        seen, fruitless = set[str](), 0
        for _ in range(_MOST_POLLS):
            uid = next_card(self._transceive)
            # A phone may make up another id for every poll.
            if uid and (who := "a phone" if is_phone(uid) else uid) not in seen:
                seen.add(who)
                fruitless = 0
                yield uid
            elif (fruitless := fruitless + 1) == _PATIENCE:
                break
        self._write(_ANTENNA, _FIELD_OFF)
        self._field_off_at = self._system.monotonic()

    def close(self) -> None:
        if self._port:
            self._port.close()
        self._port = None

    def _is_set_up(self) -> bool:
        return self._read(_TIMER_PRESCALER, _TIMER_LOW) == bytes(
            [_SETTINGS[_TIMER_PRESCALER], _SETTINGS[_TIMER_LOW]]
        )

    def _transceive(self, data: bytes, bits: int) -> CardReply | None:
        broken = bits % 8
        framing = (broken << 4 if bits > 8 else 0) | broken
        self._write(_COMMAND, _IDLE)
        self._write(_INTERRUPTS, 0x7F)  # clears them
        self._write(_FIFO_LEVEL, 0x80)  # empties it
        self._write(_FIFO, *data)
        self._write(_BIT_FRAMING, framing)
        self._write(_COMMAND, _TRANSCEIVE)
        self._write(_BIT_FRAMING, framing | _START_SEND)
        raised = self._interrupts()
        self._write(_BIT_FRAMING, framing)  # the data sheet does not promise that StartSend clears itself
        if not raised & _RECEIVED:
            return None
        errors, level, collision = self._read(_ERRORS, _FIFO_LEVEL, _COLLISION)
        received = self._read(*[_FIFO] * (level & 0x7F))
        if errors & _COLLIDED:
            # The position counts from 1, and 0 is the 32nd. Beyond that it has none.
            return CardReply(received, 0 if collision & 0x20 else (collision - 1) % 32)
        return None if errors & _GARBLED else CardReply(received)

    def _interrupts(self) -> int:
        deadline = self._system.monotonic() + _WORK_WAIT
        while True:
            # Ask once more after the deadline: it may be this thread that was held up, not the chip.
            late = self._system.monotonic() > deadline
            if (raised := self._read(_INTERRUPTS)[0]) & (_RECEIVED | _TIMED_OUT):
                return raised
            if late:
                raise self._no_answer()
            self._system.sleep(_BETWEEN_ASKS)

    def _read(self, *registers: int) -> bytes:
        return self._transfer(bytes([*(0x80 | register << 1 for register in registers), 0]))[1:]

    def _write(self, register: int, *values: int) -> None:
        self._transfer(bytes([register << 1, *values]))

    def _transfer(self, data: bytes) -> bytes:
        self._port = self._port or SpiPort(self._path)
        return self._port.transfer(data)

    def _no_answer(self) -> PartError:
        return PartError(
            f"no RC522 answers on {self._path}. Check that it has 3.3 V on both VCC and RST, "
            "that its SDA is on the chip select, and that MOSI and MISO are not swapped."
        )

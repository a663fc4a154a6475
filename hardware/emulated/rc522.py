"""An MFRC522 at its SPI pins, from NXP's data sheet, and the cards in its field. The radio takes no time."""

import time
from collections.abc import Callable

from hardware.emulated.nfc import EmulatedNfcReader
from hardware.emulated.type_a import Bits, TypeACard, crc, to_bits, to_bytes

_COMMAND, _COM_IRQ, _DIV_IRQ, _ERROR, _FIFO_DATA, _FIFO_LEVEL = 0x01, 0x04, 0x05, 0x06, 0x09, 0x0A
_CONTROL, _BIT_FRAMING, _COLL, _MODE, _TX_MODE, _TX_CONTROL = 0x0C, 0x0D, 0x0E, 0x11, 0x12, 0x14
_TX_ASK, _CRC_HIGH, _CRC_LOW, _T_MODE, _VERSION = 0x15, 0x21, 0x22, 0x2A, 0x37
_AFTER_RESET = {
    **{_COMMAND: 0x20, 0x02: 0x80, _COM_IRQ: 0x14, _CONTROL: 0x10, _COLL: 0xA0, _MODE: 0x3F},
    **{_TX_CONTROL: 0x80, _CRC_HIGH: 0xFF, _CRC_LOW: 0xFF, 0x24: 0x26, 0x26: 0x48, _VERSION: 0x92},
}
_CALC_CRC, _TRANSCEIVE, _SOFT_RESET = 0x3, 0xC, 0xF
_CRC_PRESETS = (0x0000, 0x6363, 0xA671, 0xFFFF)
_START_SEND = 0x80
_FIFO_SIZE = 64


class EmulatedRC522(EmulatedNfcReader[TypeACard]):
    baud = 0

    def __init__(self, clock: Callable[[], float] = time.perf_counter) -> None:
        super().__init__(clock)
        #: What MISO reads when the chip does not drive it, or None while it does.
        self.floats_at: int | None = None
        #: What a bit reads as when two cards differ in it. The data sheet does not say.
        self.collided_bit = 1
        self.power_cycle()

    def power_cycle(self) -> None:
        self._registers = bytearray(_AFTER_RESET.get(register, 0) for register in range(64))
        self._fifo = bytearray()
        self._switch_field(False)

    def place(self, uid: str) -> None:
        self._place(uid, TypeACard)

    def transfer(self, sent: bytes) -> bytes:
        """A read names a register in each byte, and its value comes with the next byte."""
        with self._lock:
            if self.floats_at is not None:
                return bytes([self.floats_at]) * len(sent)
            if sent[0] & 0x80:
                return bytes([0, *(self._read(address >> 1 & 0x3F) for address in sent[:-1])])
            for value in sent[1:]:
                self._write(sent[0] >> 1 & 0x3F, value)
            return bytes(len(sent))

    def _read(self, register: int) -> int:
        if register == _FIFO_DATA:
            return self._fifo.pop(0) if self._fifo else 0
        return len(self._fifo) if register == _FIFO_LEVEL else self._registers[register]

    def _write(self, register: int, value: int) -> None:
        registers, was_sending = self._registers, self._is_to_send()
        if register == _FIFO_DATA:
            self._fifo = (self._fifo + bytes([value]))[:_FIFO_SIZE]
        elif register == _FIFO_LEVEL:
            self._fifo = bytearray() if value & 0x80 else self._fifo
        elif register in (_COM_IRQ, _DIV_IRQ):  # the top bit says whether the marked bits are set or cleared
            registers[register] = (
                registers[register] | value & 0x7F if value & 0x80 else registers[register] & ~value
            )
        elif register == _COLL:
            registers[_COLL] = registers[_COLL] & 0x7F | value & 0x80
        elif register not in (_ERROR, _CONTROL, _VERSION):
            registers[register] = value
        if register == _TX_CONTROL:
            self._switch_field(bool(value & 0x03))
        elif register == _COMMAND and value & 0xF == _SOFT_RESET:
            self.power_cycle()
        elif register == _COMMAND and value & 0xF == _CALC_CRC:
            registers[_CRC_LOW], registers[_CRC_HIGH] = self._crc_of_the_fifo()
            registers[_DIV_IRQ] |= 0x04
            self._fifo = bytearray()
        elif self._is_to_send() and (register == _COMMAND or not was_sending):
            self._transceive(registers[_BIT_FRAMING] >> 4 & 7, registers[_BIT_FRAMING] & 7)

    def _is_to_send(self) -> bool:
        """Transceive waits for StartSend (section 10.3.1.8), and nothing says that the chip clears that bit.

        So if it was left set, the next Transceive sends at once, with the last frame's framing.
        """
        command, framing = self._registers[_COMMAND] & 0xF, self._registers[_BIT_FRAMING]
        return command == _TRANSCEIVE and bool(framing & _START_SEND)

    def _crc_of_the_fifo(self) -> bytes:
        return crc(bytes(self._fifo), _CRC_PRESETS[self._registers[_MODE] & 3])

    def _transceive(self, align: int, last_bits: int) -> None:
        registers = self._registers
        frame = to_bits(bytes(self._fifo) + (self._crc_of_the_fifo() if registers[_TX_MODE] & 0x80 else b""))
        frame = frame[: len(frame) - (8 - last_bits) % 8]
        awake = self._awake_cards() if registers[_TX_ASK] & 0x40 else []  # a card hears only full modulation
        answers = [answer for card in awake if (answer := card.hear(frame))]
        self._fifo, registers[_ERROR] = bytearray(), 0
        registers[_COM_IRQ] |= 0x40
        if answers and not registers[_COMMAND] & 0x20:  # RcvOff
            self._receive(answers, align)
        elif registers[_T_MODE] & 0x80:
            registers[_COM_IRQ] |= 0x01

    def _receive(self, answers: list[Bits], align: int) -> None:
        registers = self._registers
        heard = [set(bits) for bits in zip(*answers, strict=False)]
        bits = [self.collided_bit if len(each) > 1 else max(each) for each in heard]
        first = next((place for place, each in enumerate(heard) if len(each) > 1), None)
        registers[_COLL] = registers[_COLL] & 0x80 | 0x20
        if first is not None:
            registers[_ERROR] |= 0x08
            registers[_COM_IRQ] |= 0x02
            if align + first < 32:
                registers[_COLL] = registers[_COLL] & 0x80 | (align + first + 1) % 32
            if not registers[_COLL] & 0x80:  # ValuesAfterColl
                bits[first + 1 :] = [0] * len(bits[first + 1 :])
        self._fifo = bytearray(to_bytes([0] * align + bits))
        registers[_CONTROL] = 0x10 | (align + len(bits)) % 8
        registers[_COM_IRQ] |= 0x20

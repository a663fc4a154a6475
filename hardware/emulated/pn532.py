"""A PN532 in HSU mode, and the ISO 14443A cards in its field. The radio takes no time."""

import random
import time
from collections.abc import Callable
from functools import partial

from msgspec import Struct

from hardware.emulated.nfc import EmulatedNfcReader

_ACK = bytes.fromhex("00 00 FF 00 FF 00")
_ERROR = bytes.fromhex("00 00 FF 01 FF 7F 81 00")
_FOR_EVER = 0xFF


class _Card(Struct):
    uid: bytes
    landed: float
    halts: bool
    new_uid: Callable[[], bytes] | None = None  # a phone makes one up whenever it is powered
    halted: bool = False

    def power_up(self) -> None:
        self.halted, self.uid = False, self.new_uid() if self.new_uid else self.uid

    def target_data(self) -> bytes:
        """ATQA, SAK, the UID after its length, and a phone's ATS."""
        atqa = 0x04 | EmulatedNfcReader.uid_bytes.index(len(self.uid)) << 6
        sak, ats = (0x20, bytes.fromhex("05 78 80 70 02")) if self.new_uid else (0x00, b"")
        return bytes([0x00, atqa, sak, len(self.uid)]) + self.uid + ats


class EmulatedPN532(EmulatedNfcReader[_Card]):
    baud = 115_200

    def __init__(self, seed: int = 0, clock: Callable[[], float] = time.perf_counter) -> None:
        super().__init__(clock)
        self.miss_rate = 0.0  # the chance that a poll misses a card, card by card
        self.silent = False
        self.poll_takes = 0.0  # seconds from its ACK to its reply
        self.polls = 0
        self.ever_listed: set[bytes] = set()
        self._rng = random.Random(seed)
        self._selected: list[_Card] = []
        self.power_cycle()

    def power_cycle(self) -> None:
        with self._lock:
            self._asleep = True
            self._unread = b""
            self._last_reply = b""
            self._registers: dict[bytes, int] = {}
            self._poll_retries = _FOR_EVER
            self._waiting_poll: bytes | None = None
            self._reply_due: float | None = None
            self._switch_field(False)

    @property
    def speaks_in(self) -> float | None:
        due = self._reply_due
        return None if due is None or self.silent else max(0, due - self.clock())

    def place(self, uid: str, *, halts: bool = True) -> None:
        self._place(uid, partial(_Card, halts=halts))

    def place_phone(self, *, halts: bool = True) -> None:
        self._place(self._random_uid().hex(), partial(_Card, halts=halts, new_uid=self._random_uid))

    def exchange(self, received: bytes) -> bytes:
        with self._lock:
            if self.silent:
                return b""
            if self._asleep and 0x55 in received:
                self._asleep = False
                received = received[received.index(0x55) :]
            if self._asleep:
                return b""
            self._unread += received
            sent = b""
            while (answer := self._take_frame()) is not None:
                sent += answer
            if self._waiting_poll is not None:
                sent += self._reply(0x4A, self._waiting_poll)
            if self.speaks_in == 0:
                sent, self._reply_due = sent + self._last_reply, None
            return sent

    def _random_uid(self) -> bytes:
        return b"\x08" + self._rng.randbytes(3)

    def _take_frame(self) -> bytes | None:
        """The answer to the first frame that has come, or None until one is whole."""
        _, start, frame = self._unread.partition(b"\x00\xff")
        if not start:
            self._unread = self._unread[-1:]
        if len(frame) < 2:
            return None
        length, length_sum = frame[:2]
        if (length + length_sum) & 0xFF or not length:
            self._unread = frame
            if (length, length_sum) == (0x00, 0xFF):  # ACK: abort
                self._waiting_poll, self._reply_due, self._unread = None, None, frame[2:]
            return self._last_reply if (length, length_sum) == (0xFF, 0x00) else b""  # NACK: say again
        if len(frame) < length + 3:
            return None
        packet, self._unread = frame[2 : length + 3], frame[length + 3 :]
        if sum(packet) & 0xFF:
            return b""
        self._waiting_poll = self._reply_due = None
        if length < 2 or packet[0] != 0xD4:
            return _ACK + _ERROR
        return _ACK + self._reply(packet[1], packet[2:-1])

    def _reply(self, code: int, parameters: bytes) -> bytes:
        result = self._run(code, parameters)
        if self._waiting_poll is not None:
            return b""
        if result is None:
            self._last_reply = _ERROR
        else:
            packet = bytes([0xD5, code + 1]) + result
            head = bytes([0x00, 0x00, 0xFF, len(packet), 0x100 - len(packet)])
            self._last_reply = head + packet + bytes([-sum(packet) % 0x100, 0x00])
        if code == 0x4A and self.poll_takes:
            self._reply_due = self.clock() + self.poll_takes
            return b""
        return self._last_reply

    def _run(self, code: int, parameters: bytes) -> bytes | None:
        """A command's result, or None for a syntax error."""
        match code, *parameters:
            case 0x00, 0x00, *_:  # Diagnose: the line test echoes
                return parameters
            case (0x02,):  # GetFirmwareVersion: a PN532, v1.6
                return bytes.fromhex("32 01 06 07")
            case 0x06, *addresses:  # ReadRegister
                return bytes(
                    self._registers.get(parameters[i : i + 2], 0) for i in range(0, len(addresses), 2)
                )
            case 0x08, *triples:  # WriteRegister
                self._registers |= {parameters[i - 2 : i]: triples[i] for i in range(2, len(triples), 3)}
                return b""
            case (0x12, _) | (0x14, 0x01, *_):  # SetParameters; SAMConfiguration, normal mode
                return b""
            case 0x16, _, *_:  # PowerDown
                self._switch_field(False)
                self._asleep = True
                return b"\x00"
            case 0x32, item, *data:
                return self._configure_radio(item, data)
            case ((0x44 | 0x52), _):  # InDeselect, InRelease: both halt the selected cards
                for card in self._selected:
                    card.halted = card.halts
                self._selected = []
                return b"\x00"
            case 0x4A, (1 | 2) as most, modulation, *_:
                return self._poll(parameters, most, type_a=modulation == 0x00)
        return None

    def _configure_radio(self, item: int, data: list[int]) -> bytes | None:
        match item, data:
            case 0x01, [field]:
                self._switch_field(bool(field & 1))
            case 0x05, [_, _, retries]:
                self._poll_retries = retries
            case ((0x01 | 0x05), _):
                return None
        return b""

    def _switch_field(self, on: bool) -> None:
        super()._switch_field(on)
        self._selected = self._selected if on else []

    def _poll(self, parameters: bytes, most: int, type_a: bool) -> bytes:
        self.polls += 1
        for_ever = self._poll_retries == _FOR_EVER
        # A poll switches the field on if it must, and then leaves the cards time to wake.
        all_awake = for_ever or not self.field_is_on
        self._switch_field(True)
        awake = self._cards if all_awake else self._awake_cards()
        ready = [card for card in awake if type_a and not card.halted]
        self._selected = [card for card in ready if self._rng.random() >= self.miss_rate][:most]
        self._waiting_poll = parameters if for_ever and not self._selected else None
        self.ever_listed.update(card.uid for card in self._selected if not card.new_uid)
        targets = (bytes([number]) + card.target_data() for number, card in enumerate(self._selected, 1))
        return bytes([len(self._selected)]) + b"".join(targets)

"""An ISO 14443A card, as part 3 of the standard has it. Frames are lists of bits, the lowest first."""

from binascii import crc_hqx
from typing import Literal

Bits = list[int]

_REQA, _WUPA = 0x26, 0x52
_SELECT = {0x93: 0, 0x95: 1, 0x97: 2}
_CASCADE_TAG = b"\x88"


def to_bits(data: bytes) -> Bits:
    return [byte >> place & 1 for byte in data for place in range(8)]


def to_bytes(bits: Bits) -> bytes:
    return bytes(
        sum(bit << place for place, bit in enumerate(bits[at : at + 8])) for at in range(0, len(bits), 8)
    )


def crc(data: bytes, preset: int = 0x6363) -> bytes:
    """CCITT's, with every byte and the result mirrored."""

    def mirrored(value: int, width: int) -> int:
        return int(f"{value:0{width}b}"[::-1], 2)

    result = crc_hqx(bytes(mirrored(byte, 8) for byte in data), mirrored(preset, 16))
    return mirrored(result, 16).to_bytes(2, "little")


class TypeACard:
    def __init__(self, uid: bytes, landed: float) -> None:
        self.uid, self.landed = uid, landed
        self._parts: list[bytes] = []
        while uid:
            part, uid = (uid, b"") if len(uid) == 4 else (_CASCADE_TAG + uid[:3], uid[3:])
            self._parts.append(part + bytes([part[0] ^ part[1] ^ part[2] ^ part[3]]))
        self.power_up()

    def power_up(self) -> None:
        self._state: Literal["idle", "ready", "active", "halted"] = "idle"
        self._falls_back_to: Literal["idle", "halted"] = "idle"
        self._level = 0

    def hear(self, frame: Bits) -> Bits | None:
        data = to_bytes(frame)
        if self._state in ("idle", "halted"):
            if len(frame) == 7 and (data[0] == _WUPA or (data[0], self._state) == (_REQA, "idle")):
                self._falls_back_to, self._state, self._level = self._state, "ready", 0
                return to_bits(bytes([0x04 | (len(self._parts) - 1) << 6, 0x00]))
            return None
        if self._state == "ready" and len(frame) >= 16 and _SELECT.get(data[0]) == self._level:
            part = self._parts[self._level]
            if data[1] != 0x70 and len(frame) == 8 * (data[1] >> 4) + (data[1] & 7):
                named = frame[16:]
                return to_bits(part)[len(named) :] if to_bits(part)[: len(named)] == named else None
            if data[1:] == b"\x70" + part + crc(data[:7]):
                self._level += 1
                self._state = "active" if self._level == len(self._parts) else "ready"
                sak = b"\x00" if self._state == "active" else b"\x04"
                return to_bits(sak + crc(sak))
        halts = self._state == "active" and data == b"\x50\x00" + crc(b"\x50\x00")
        self._state = "halted" if halts else self._falls_back_to
        return None

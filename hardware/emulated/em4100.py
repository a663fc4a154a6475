"""The 125 kHz readers, with EM4100 cards."""

from hardware.emulated.talker import EmulatedTalker

_STX, _ETX = b"\x02", b"\x03"


class EmulatedRDM6300(EmulatedTalker):
    repeats_every = 0.05
    raw_sum = False  # as one make sends it

    def report(self, uid: bytes) -> bytes:
        return _STX + _digits(uid) + (_sum(uid) if self.raw_sum else _digits(_sum(uid))) + _ETX


class EmulatedID12(EmulatedTalker):
    def report(self, uid: bytes) -> bytes:
        return _STX + _digits(uid + _sum(uid)) + b"\r\n" + _ETX


class EmulatedParallax(EmulatedTalker):
    baud = 2400
    repeats_every = 0.2

    def report(self, uid: bytes) -> bytes:
        return b"\n" + _digits(uid) + b"\r"


class Emulated7941E(EmulatedTalker):
    def report(self, uid: bytes) -> bytes:
        head = bytes([len(uid) + 5, 0x02])  # the whole frame's length, and the type EM4100
        return _STX + head + uid + bytes([head[0] ^ head[1] ^ _sum(uid)[0]]) + _ETX


def _digits(data: bytes) -> bytes:
    return data.hex().upper().encode()


def _sum(uid: bytes) -> bytes:
    return bytes([uid[0] ^ uid[1] ^ uid[2] ^ uid[3] ^ uid[4]])

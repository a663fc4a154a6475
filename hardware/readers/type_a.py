"""ISO 14443A, for a chip that only sends and receives: waking cards, and singling one out. It does no I/O."""

from collections.abc import Callable
from functools import reduce
from operator import xor
from typing import NamedTuple

_REQUEST, _HALT = b"\x26", b"\x50\x00"
_LEVELS = (0x93, 0x95, 0x97)  # an id of 4, 7 or 10 bytes comes in one, two or three parts
_PART = 40  # bits: four bytes and their XOR
_MORE_FOLLOWS = 0x04  # in the card's answer to being selected


class CardReply(NamedTuple):
    data: bytes
    #: How many bits came whole before two cards differed, or None if none did.
    before_collision: int | None = None


#: Sends so many bits of the bytes. An answer begins at the bit where a broken last byte ended.
Transceive = Callable[[bytes, int], CardReply | None]


def next_card(transceive: Transceive) -> str | None:
    """The id of one card that has not been halted, which it then is."""
    if transceive(_REQUEST, 7) is None:
        return None
    uid = b""
    for level in _LEVELS:
        if (part := _single_out(transceive, level)) is None:
            return None
        answer = transceive(select := _with_crc(bytes([level, 0x70]) + part), 8 * len(select))
        if answer is None or answer.data != _with_crc(answer.data[:1]):
            return None
        if not answer.data[0] & _MORE_FOLLOWS:
            transceive(halt := _with_crc(_HALT), 8 * len(halt))
            return (uid + part[:4]).hex().upper()
        uid += part[1:4]  # without the cascade tag, 88
    return None


def _single_out(transceive: Transceive, level: int) -> bytes | None:
    """Names ever more of a part's first bits, until only one card answers with the rest."""
    known = bits = 0
    while known < _PART:
        whole_bytes, more = divmod(known, 8)
        named = bits.to_bytes((known + 7) // 8, "little")
        answer = transceive(bytes([level, (2 + whole_bytes) << 4 | more]) + named, 16 + known)
        if answer is None or not answer.data:
            return None
        bits |= int.from_bytes(answer.data, "little") >> more << known
        if answer.before_collision is None:
            whole = whole_bytes + len(answer.data) == _PART // 8
            part = bits.to_bytes(_PART // 8, "little") if whole else None
            return part if part and not reduce(xor, part) else None
        # Once some bits have been named, the data sheet does not say where the chip counts a collision from.
        # So only one more bit is named. That is safe, since some card has that bit as it was received.
        known += 1 if known else answer.before_collision + 1
        bits &= (1 << known) - 1
    return None


def _with_crc(data: bytes) -> bytes:
    crc = 0x6363
    for byte in data:
        crc ^= byte
        for _ in range(8):
            crc = crc >> 1 ^ (0x8408 if crc & 1 else 0)
    return data + crc.to_bytes(2, "little")

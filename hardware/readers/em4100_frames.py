"""The frames of the 125 kHz readers, with no I/O. Each holds the five bytes of an EM4100 card's id."""

import re
from functools import reduce
from operator import xor

_LONGEST_FRAME = 16

# Makes differ: the sum is two digits or one raw byte, and the ID-12 adds CR LF.
SUMMED = re.compile(
    rb"\x02(?P<id>[0-9A-F]{10})(?P<sum>[0-9A-F]{2}|.)(?:\r\n)?\x03", re.IGNORECASE | re.DOTALL
)
PARALLAX = re.compile(rb"\n(?P<id>[0-9A-F]{10})\r", re.IGNORECASE)


class Frames:
    """Finds the frames in a stream of bytes, whatever lies between them."""

    def __init__(self, frame: re.Pattern[bytes]) -> None:
        self._frame = frame
        self._unread = b""
        self._sums_are_digits = False

    def feed(self, data: bytes) -> list[str]:
        stream = self._unread + data
        frames = list(self._frame.finditer(stream))
        self._unread = stream[frames[-1].end() if frames else 0 :][-_LONGEST_FRAME:]
        return [frame["id"].decode().upper() for frame in frames if self._is_sound(frame)]

    def forget(self) -> None:
        self._unread = b""

    def _is_sound(self, frame: re.Match[bytes]) -> bool:
        if (sent := frame.groupdict().get("sum")) is None:
            return True
        due = reduce(xor, bytes.fromhex(frame["id"].decode()))
        if len(sent) == 1:
            # A frame that has lost a digit looks like one with a raw sum, and one in 256 of them adds up.
            return sent[0] == due and not (self._sums_are_digits and sent.isalnum())
        self._sums_are_digits |= int(sent, 16) == due
        return int(sent, 16) == due


def printed_number(uid: str) -> str:
    """As it stands on the card: the last four bytes, in decimal."""
    return f"{int(uid[-8:], 16):010d}"

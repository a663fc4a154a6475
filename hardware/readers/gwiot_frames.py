"""The binary frames of the Gwiot 7941E, with no I/O: 02, length, card type, id, XOR sum, 03."""

from functools import reduce
from operator import xor

UID_BYTES = (4, 5, 7)
_STX, _ETX = 2, 3
_ROUND_THE_ID = 5  # bytes


class GwiotFrames:
    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self._latest = b""

    def feed(self, data: bytes) -> list[str]:
        """An id may hold 02 and 03, so each 03 is tried as the end of a frame of each length."""
        uids = []
        for byte in data:
            self._latest = self._latest[-UID_BYTES[-1] - _ROUND_THE_ID :] + bytes([byte])
            for length in (size + _ROUND_THE_ID for size in UID_BYTES) if byte == _ETX else ():
                frame = self._latest[-length:]
                if (len(frame), *frame[:2]) == (length, _STX, length) and not reduce(xor, frame[1:-1]):
                    uids.append(frame[3:-2].hex().upper())
                    self.forget()
        return uids

"""The PN532's frames, with no I/O."""

ABORT = bytes.fromhex("00 00 FF 00 FF 00")  # an ACK from the host

_START = b"\x00\xff"
_ACK = b"\x00\xff\x00\xff"
_FROM_HOST = 0xD4
_FROM_CHIP = 0xD5
_ERROR = 0x7F
_LONGEST_FRAME = 260
_UID_LENGTHS = (4, 7, 10)
_SAK_PROMISES_ATS = 0x20


def command_frame(command: bytes) -> bytes:
    body = bytes([_FROM_HOST, *command])
    return bytes([0, *_START, len(body), -len(body) & 0xFF, *body, -sum(body) & 0xFF, 0])


class Replies:
    """Finds the chip's replies in a stream of bytes, whatever lies between them."""

    def __init__(self) -> None:
        self._unread = b""

    @property
    def ends_with_an_ack(self) -> bool:
        """Then the chip has taken the command, and has not begun to answer it."""
        return self._unread.rstrip(b"\0").endswith(_ACK)

    def feed(self, data: bytes) -> list[bytes]:
        """Each reply begins with its response code. The error frame gives an empty one, and ACKs none."""
        stream, replies, taken = self._unread + data, [], 0
        start = stream.find(_START)
        while start >= 0:
            # An unfinished frame is passed over too: it may be noise, with a true frame right behind it.
            if body := _body_at(stream, start):
                replies.append(body[1:])
                taken = start + len(body) + 5
            start = stream.find(_START, max(taken, start + 1))
        self._unread = stream[taken:][-_LONGEST_FRAME:]
        return replies


def _body_at(stream: bytes, start: int) -> bytes | None:
    lengths = stream[start + 2 : start + 4]
    if len(lengths) < 2 or sum(lengths) != 0x100:
        return None
    summed = stream[start + 4 : start + 5 + lengths[0]]
    whole = len(summed) == lengths[0] + 1 and sum(summed) & 0xFF == 0
    return summed[:-1] if whole and summed[0] in (_FROM_CHIP, _ERROR) else None


def listed_uids(listing: bytes) -> list[str]:
    """The ids in what follows the response code of InListPassiveTarget."""
    uids, rest = [], listing[1:]
    for number in range(1, listing[0] + 1 if listing else 0):
        if not _is_target(rest, number):
            break
        sak, end = rest[3], 5 + rest[4]
        uids.append(rest[5:end].hex().upper())
        rest = rest[end:]
        # The ATS begins with its own length, but some cards promise one and send none.
        if sak & _SAK_PROMISES_ATS and rest and _is_target(rest[rest[0] :], number + 1):
            rest = rest[rest[0] :]
    return uids


def _is_target(data: bytes, number: int) -> bool:
    """Tg, ATQA (2), SAK, the UID's length, the UID."""
    return len(data) > 4 and data[0] == number and data[4] in _UID_LENGTHS and len(data) >= 5 + data[4]

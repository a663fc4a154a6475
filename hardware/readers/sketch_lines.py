"""The ids among all that an Arduino's example sketch prints, with no I/O."""

import re

_LONGEST_LINE = 256
_UID_BYTES = (4, 7, 10)
_RUN_TOGETHER_DIGITS = (8, 10, 14, 20)  # ten are a 125 kHz card

_BYTE = r"(?:0x)?[0-9a-f]{1,2}"
_ID = rf"(?P<id>{_BYTE}(?:(?: |, ?|[:-]){_BYTE})+|(?:0x)?[0-9a-f]{{8,20}})"
_REMARK = r"(?: ?[(|;].*| [a-z]{3,}.*)?"
# "Card UID:", "UID Value:", "UID tag :", "In hex:", and "UID" alone.
_LABEL = re.compile("uid|hex")
_LABELLED = re.compile(rf"(?:{_LABEL.pattern})(?:[a-z ()]{{0,16}}[:=])? ?{_ID}{_REMARK}$")
# Whatever a reset left on the line before it ends in a byte that is not text.
_BARE = re.compile(rf"(?:^|[^ -~]) ?{_ID}$")
_IN_DECIMAL = re.compile(r"\bdec(imal)?\b[a-z ()]*[:=]? ?$")


class SketchLines:
    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self._unread = b""
        self._copies: set[str] = set()  # of the id on the line before

    def feed(self, data: bytes) -> list[str]:
        *lines, unfinished = re.split(rb"[\r\n]", self._unread + data)
        self._unread = unfinished[-_LONGEST_LINE:]
        uids = []
        for line in filter(None, lines):
            text = re.sub(r"[ \t]+", " ", line[-_LONGEST_LINE:].lower().decode("latin-1")).strip(" ")
            uid = None if text in self._copies else _uid_in(text)
            self._copies = _decimal_copies(uid) if uid else set()
            uids += [uid] if uid else []
        return uids


def _uid_in(line: str) -> str | None:
    # The last label first: what stands before it may be a line that a reset cut short.
    labelled = (_LABELLED.match(line, label.start()) for label in reversed(list(_LABEL.finditer(line))))
    found = next(filter(None, labelled), None) or _BARE.search(line)
    if not found or _IN_DECIMAL.search(line[: found.start("id")]):
        return None
    parts = [part.removeprefix("0x") for part in re.split(r"[ ,:-]+", found["id"])]
    # Five bytes apart are no id, but a row of a memory dump after its page number.
    whole = len(parts) in _UID_BYTES if len(parts) > 1 else len(parts[0]) in _RUN_TOGETHER_DIGITS
    return "".join(part.zfill(2) for part in parts).upper() if whole else None


def _decimal_copies(uid: str) -> set[str]:
    """The ways of saying it again in decimal, some of which would pass for another id in hex."""
    raw = bytes.fromhex(uid)
    numbers = (int.from_bytes(raw, "big"), int.from_bytes(raw, "little"), int.from_bytes(raw[-4:], "big"))
    copies = {f"{number:0{width}d}" for number in numbers for width in (1, 10)}
    copies |= {" ".join(f"{byte:0{width}d}" for byte in raw) for width in (1, 2)}
    return {copy for copy in copies if copy.replace(" ", "") != uid}

"""The ids among all that an Arduino's example sketch prints, or that ESPHome or Tasmota logs. No I/O."""

import re
from collections.abc import Callable

from hardware.readers import ID_DIGITS

_LONGEST_LINE = 512
_UID_BYTES = (4, 7, 10)

_BYTE = r"(?:0x)?[0-9a-f]{1,2}"
_ID = rf"(?P<id>{_BYTE}(?:(?: |, ?|[:-]){_BYTE})+|(?:0x)?[0-9a-f]{{8,20}})"
_REMARK = r"(?: ?[(|;].*| [a-z]{3,}.*)?"
# "Card UID:", "UID Value:", "UID tag :", "In hex:", and "UID" alone.
_LABEL = re.compile("uid|hex")
_LABELLED = re.compile(rf"(?:{_LABEL.pattern})(?:[a-z ()]{{0,16}}[:=])? ?{_ID}{_REMARK}$")
# Whatever a reset left on the line before it ends in a byte that is not text.
_BARE = re.compile(rf"(?:^|[^ -~]) ?{_ID}$")
_IN_DECIMAL = re.compile(r"\bdec(imal)?\b[a-z ()]*[:=]? ?$")

_COLOURS = re.compile(r"\x1b\[[0-9;]*m")
_LOGGED = re.compile(rf"""(?:found new tag '|"uid" ?: ?"){_ID}['"]""")  # by ESPHome, and by Tasmota
_ESPHOME = re.compile(r"\[[a-z]{1,2}\]\[\w")  # its other lines list the tags of its config

_NEARLY = re.compile(
    r"(?:^|(?:uid|hex|id)[a-z ()]{0,16}[:= ] ?)(?P<id>[0-9a-f]{5,20}|\d{1,3}(?:[ ,:-]+\d{1,3}){3,9})$"
)


class SketchLines:
    def __init__(self, on_doubt: Callable[[str], None] | None = None) -> None:
        """`on_doubt` is told, in words for a person, of each line that may have been misread."""
        self._on_doubt = on_doubt
        self.forget()

    def forget(self) -> None:
        self._unread = b""
        self._copies: set[str] = set()  # of the id on the line before

    def feed(self, data: bytes) -> list[str]:
        *lines, unfinished = re.split(rb"[\r\n]", self._unread + data)
        self._unread = unfinished[-_LONGEST_LINE:]
        uids = []
        for line in filter(None, lines):
            as_sent = _COLOURS.sub("", line[-_LONGEST_LINE:].decode("latin-1"))
            text = re.sub(r"[ \t]+", " ", as_sent.lower()).strip(" ")
            uid = None if text in self._copies else _uid_in(text)
            if self._on_doubt and text not in self._copies and (doubt := _doubt(text, uid)):
                self._on_doubt(f'the line "{as_sent.strip()}" {doubt}.')
            self._copies = _decimal_copies(uid) if uid else set()
            uids += [uid] if uid else []
        return uids


def _uid_in(line: str) -> str | None:
    # The last label first: what stands before it may be a line that a reset cut short.
    labelled = (_LABELLED.match(line, label.start()) for label in reversed(list(_LABEL.finditer(line))))
    found = _LOGGED.search(line)
    if not (found or _ESPHOME.search(line)):
        found = next(filter(None, labelled), None) or _BARE.search(line)
    if not found or _IN_DECIMAL.search(line[: found.start("id")]):
        return None
    parts = [part.removeprefix("0x") for part in re.split(r"[ ,:-]+", found["id"])]
    # Five bytes apart are no id, but a row of a memory dump after its page number.
    whole = len(parts) in _UID_BYTES if len(parts) > 1 else len(parts[0]) in ID_DIGITS
    return "".join(part.zfill(2) for part in parts).upper() if whole else None


def _doubt(line: str, uid: str | None) -> str | None:
    if uid:
        either = uid.isdigit() and not re.search("0x|hex", line) and not _LOGGED.search(line)
        return f"could be decimal or hex. It is read as hex, {uid}" if either else None
    if not (found := _NEARLY.search(line)) or _IN_DECIMAL.search(line[: found.start("id")]):
        return None
    parts = re.split(r"[ ,:-]+", found["id"])
    if len(parts) in _UID_BYTES and all(int(part) < 256 for part in parts):
        meant = bytes(map(int, parts)).hex().upper()
        return f"is not read, since its bytes look decimal (the id would be {meant}). Print them as hex"
    if len(parts) > 1 or not re.search(r"\d", parts[0]):
        return None
    cause = "it is a decimal number, or " if parts[0].isdigit() else ""
    return (
        f"is not read, since no id has {len(parts[0])} digits: {cause}the zeros before small bytes "
        "were dropped. Print each byte as two hex digits"
    )


def _decimal_copies(uid: str) -> set[str]:
    """The ways of saying it again in decimal, some of which would pass for another id in hex."""
    raw = bytes.fromhex(uid)
    numbers = (int.from_bytes(raw, "big"), int.from_bytes(raw, "little"), int.from_bytes(raw[-4:], "big"))
    copies = {f"{number:0{width}d}" for number in numbers for width in (1, 10)}
    copies |= {" ".join(f"{byte:0{width}d}" for byte in raw) for width in (1, 2)}
    return {copy for copy in copies if copy.replace(" ", "") != uid}

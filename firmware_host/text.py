"""Text from outside: read however it was saved, and kept from acting on a terminal."""

import codecs
import sys
import unicodedata
from pathlib import Path

from firmware_host import Fault

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_TEXT_DIRECTION = set(map(chr, (*range(0x202A, 0x202F), *range(0x2066, 0x206A))))


def read_text(name: str, what: str, most_mib: int) -> str:
    """A file, or standard input for "-", with every kind of line end made a newline."""
    limit = most_mib << 20
    try:
        if name == "-":
            data = sys.stdin.buffer.read(limit + 1)
        else:
            with Path(name).open("rb") as file:
                data = file.read(limit + 1)
    except OSError as error:
        raise Fault(f"{name}: cannot read the {what} ({error.strerror}). Check the path.") from None
    if len(data) > limit:
        raise Fault(f"{name}: a {what} is {most_mib} MiB at most, and this is larger. Is it the right file?")
    return _decode(data).replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")


def _decode(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    # UTF-16 without its mark: all of these formats begin with a plain letter or sign.
    if len(data) > 1 and (data[0] == 0) != (data[1] == 0):
        return data.decode("utf-16-le" if data[0] else "utf-16-be", "replace")
    try:
        return data.decode("utf-8").lstrip("\ufeff")
    except UnicodeDecodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")  # what Windows calls ANSI


def printable(text: str) -> str:
    """One line, with control characters spelt out."""
    if text.isprintable():
        return text
    return "".join(ascii(letter)[1:-1] if _controls(letter) else letter for letter in text)


def _controls(letter: str) -> bool:
    return unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") or letter in _TEXT_DIRECTION

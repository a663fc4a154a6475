"""Text from outside: read however it was saved, and kept from acting on a terminal."""

import sys
import unicodedata
from pathlib import Path

from firmware_host import Fault

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_TEXT_DIRECTION = set(map(chr, (*range(0x202A, 0x202F), *range(0x2066, 0x206A))))


def read_text(name: str, what: str, most_mib: int, data: bytes | None = None) -> str:
    """A file, standard input for "-", or the `data` of an upload, with each line end made a newline."""
    # One emoji makes the text four times the file's size, so no copy is kept while the next is made.
    return (
        _decoded(_bytes_of(name, what, most_mib) if data is None else data, name, what)
        .lstrip("\ufeff")
        .removesuffix("\x1a")
        .replace("\r\n", "\n")
        .replace("\r", "\n")
    )


def _bytes_of(name: str, what: str, most_mib: int) -> bytes:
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
    return data


def _decoded(data: bytes, name: str, what: str) -> str:
    from charset_normalizer import from_bytes  # slow to load, and most commands read no file

    # With no sample to judge, it takes the first that fits: a byte order mark's, then UTF-8, then Windows'.
    best = from_bytes(data, steps=1, chunk_size=0, cp_isolation=_ENCODINGS, preemptive_behaviour=False).best()
    if best is None or "\0" in str(best)[:2]:
        raise Fault(
            f"{name}: this is not text, or is UTF-16 with no byte order mark, or in an old code page. "
            f"Save the {what} as UTF-8 text, and try again."
        )
    return str(best)


def printable(text: str) -> str:
    """One line, with control characters spelt out."""
    if text.isprintable():
        return text
    return "".join(ascii(letter)[1:-1] if _controls(letter) else letter for letter in text)


def _controls(letter: str) -> bool:
    return unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") or letter in _TEXT_DIRECTION

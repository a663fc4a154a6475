"""Text from outside: read however it was saved, and kept from acting on a terminal."""

import sys
import unicodedata
from pathlib import Path

from firmware_host import Fault

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_TEXT_DIRECTION = set(map(chr, (*range(0x202A, 0x202F), *range(0x2066, 0x206A))))
# How they begin, whatever they are named: a zip file (.xlsx, .ods, .numbers), and Office's older container.
_DOCUMENTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1")


def read_text(
    name: str, what: str, most_mib: int, data: bytes | None = None, save_as: str = "plain text"
) -> str:
    """A file, standard input for "-", or the `data` of an upload, with each line end made a newline."""
    # One emoji makes the text four times the file's size, so no copy is kept while the next is made.
    return (
        _decoded(_checked(name, what, most_mib, data, save_as), name, what)
        .lstrip("\ufeff")
        .removesuffix("\x1a")
        .replace("\r\n", "\n")
        .replace("\r", "\n")
    )


def read_typed_text(file: Path, what: str) -> str:
    """As `read_text`, for a small file that may have been begun in TextEdit, which saves RTF."""
    text = read_text(str(file), what, most_mib=1)
    if text.startswith("{\\rtf"):
        from striprtf.striprtf import rtf_to_text

        text = rtf_to_text(text, errors="replace")  # type: ignore[no-untyped-call]
    return text.replace("\u2028", "\n")


def _checked(name: str, what: str, most_mib: int, data: bytes | None, save_as: str) -> bytes:
    limit = most_mib << 20
    is_a_package = data is None and Path(name).suffix == ".numbers" and Path(name).is_dir()
    if data is None:
        data = b"" if is_a_package else _bytes_of(name, what, limit + 1)
    if is_a_package or data.startswith(_DOCUMENTS):
        raise Fault(
            f"{name}: this is not text, but a spreadsheet, a document or an archive, such as an .xlsx file. "
            f"Open it, and save or export the {what} as {save_as}. Renaming the file is not enough."
        )
    if len(data) > limit:
        raise Fault(f"{name}: a {what} is {most_mib} MiB at most, and this is larger. Is it the right file?")
    return data


def _bytes_of(name: str, what: str, most: int) -> bytes:
    try:
        if name == "-":
            return sys.stdin.buffer.read(most)
        with Path(name).open("rb") as file:
            return file.read(most)
    except OSError as error:
        raise Fault(f"{name}: cannot read the {what} ({error.strerror}). Check the path.") from None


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

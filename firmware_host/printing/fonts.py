"""The type on paper, and fitting words into a width. Sizes and widths are in the same unit."""

import unicodedata

from reportlab.pdfbase.pdfmetrics import stringWidth

from firmware_host.outputs.scripts import in_no_font

#: Every PDF reader has them, so the sheets need no font from the computer.
REGULAR, BOLD = "Helvetica", "Helvetica-Bold"
SMALLEST = 2.4  # that is easily read, in mm


def is_western(words: str) -> bool:
    """Whether Helvetica has every letter."""
    return words.isprintable() and words.encode("cp1252", "ignore").decode("cp1252") == words


def unprintable(name: str) -> str:
    """The characters that keep a name off the paper."""
    name = _tidied(name)
    return "" if is_western(name) else in_no_font(name)


def lettered(name: str) -> str:
    """The name as it can be printed, or nothing if the fonts lack any of its letters."""
    has_ink = any(unicodedata.category(letter)[0] in "LNPS" for letter in name)
    return _tidied(name) if has_ink and not unprintable(name) else ""


def _tidied(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def fitted(words: str, font: str, size: float, width: float) -> tuple[str, float]:
    """Smaller if need be. What is too wide even at the smallest size that is easily read is cut short."""
    smallest = min(size, SMALLEST)
    while stringWidth(words, font, smallest) > width and len(words) > 1:
        words = words.removesuffix("…")[:-1].rstrip() + "…"
    return words, min(size, width / stringWidth(words or " ", font, 1))

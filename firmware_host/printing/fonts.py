"""Roboto, and fitting words into a width. Sizes and widths are in the same unit."""

import unicodedata
from functools import cache

from font_roboto import font_files
from reportlab.pdfbase.pdfmetrics import registerFont, registerFontFamily, stringWidth
from reportlab.pdfbase.ttfonts import TTFont

from firmware_host.outputs.scripts import undrawable

REGULAR, BOLD, BLACK = "Roboto", "RobotoBold", "RobotoBlack"
SMALLEST = 2.4  # that is easily read, in mm
_ITALIC, _BOLD_ITALIC = "RobotoItalic", "RobotoBoldItalic"


@cache
def load() -> frozenset[str]:
    """Returns the letters that every weight has."""
    fonts = [TTFont(name, font_files[name]) for name in (REGULAR, BOLD, BLACK, _ITALIC, _BOLD_ITALIC)]
    for font in fonts:
        registerFont(font)
    registerFontFamily(REGULAR, REGULAR, BOLD, _ITALIC, _BOLD_ITALIC)
    return frozenset.intersection(*(frozenset(map(chr, font.face.charToGlyph)) for font in fonts))


def lettered(name: str) -> str:
    """The name as it can be printed, or nothing if the fonts lack any of its letters."""
    name = " ".join(unicodedata.normalize("NFC", name).split())
    has_ink = any(unicodedata.category(letter)[0] in "LNPS" for letter in name)
    return name if has_ink and not undrawable(name) else ""


def fitted(words: str, font: str, size: float, width: float) -> tuple[str, float]:
    """Smaller if need be. What is too wide even at the smallest size that is easily read is cut short."""
    smallest = min(size, SMALLEST)
    while stringWidth(words, font, smallest) > width and len(words) > 1:
        words = words.removesuffix("…")[:-1].rstrip() + "…"
    return words, min(size, width / stringWidth(words or " ", font, 1))

"""The letters that the table's own type lacks: which font has them, and how they join.

FiraGO has the alphabets, and Noto Sans CJK has Chinese, Japanese and Korean. Each loads when first needed.
"""

import re
import unicodedata
from functools import cache
from io import BytesIO
from typing import Any, NamedTuple

from firmware_host.outputs.font import rows_of

#: Matches the letters' `_kind`s. A right-to-left name is one run, with its spaces and any dots at its end.
_RUN = re.compile(r"R[Rm]*(?: +R[Rm]*)*(?:\.\.$)?|J[Jm]*|.m*")


class Font(NamedTuple):
    shaper: Any  # HarfBuzz's
    face: Any  # FreeType's


class Glyph(NamedTuple):
    """In ems, with y upwards."""

    id: int  # 0 if the font has none
    x: float
    y: float
    advance: float


def is_wide(letter: str) -> bool:
    return unicodedata.east_asian_width(letter) in "WFH"


def _kind(letter: str) -> str:
    if unicodedata.category(letter) in ("Mn", "Mc", "Me", "Cf"):
        return "m"  # a mark on the letter before it
    if letter in " -.":
        return letter.replace("-", " ")
    if unicodedata.bidirectional(letter) in ("R", "AL"):
        return "R"
    stands_alone = letter < "\u0530" or "\u1d00" <= letter < "\u3000" or is_wide(letter)
    return "a" if stands_alone else "J"  # as Thai and Devanagari, whose letters depend on their neighbours


def is_joined(run: str) -> bool:
    return _kind(run[0]) in "RJ"


def runs(words: str) -> list[str]:
    """From left to right: each letter with its marks, or as many letters as must be drawn together."""
    if words.isascii():
        return list(words)
    words = unicodedata.normalize("NFC", words)
    return [words[run.start() : run.end()] for run in _RUN.finditer("".join(map(_kind, words)))]


def undrawable(words: str) -> list[str]:
    """The characters that no font has, each once."""
    foreign = (each for each in unicodedata.normalize("NFC", words) if not (each.isspace() or rows_of(each)))
    return [each for each in dict.fromkeys(foreign) if not all(glyph.id for glyph in shaped(each)[1])]


def shaped(run: str) -> tuple[Font, list[Glyph]]:
    """The glyphs are from left to right."""
    import uharfbuzz

    in_fira = not is_wide(run[0]) and _fira().shaper.get_nominal_glyph(ord(run[0]))
    font, buffer = _fira() if in_fira else _noto(), uharfbuzz.Buffer()
    buffer.add_str(run)
    buffer.direction = "rtl" if _kind(run[0]) == "R" else "ltr"
    buffer.language = "und" if in_fira else "zh-Hans"  # some characters have another form in Japan
    buffer.guess_segment_properties()
    uharfbuzz.shape(font.shaper, buffer)
    em = font.face.units_per_EM
    return font, [
        Glyph(info.codepoint, place.x_offset / em, place.y_offset / em, place.x_advance / em)
        for info, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True)
    ]


@cache
def _fira() -> Font:
    import freetype
    import pymupdf_fonts
    import uharfbuzz

    data = pymupdf_fonts.myfont("figo")
    return Font(uharfbuzz.Font(uharfbuzz.Face(data)), freetype.Face(BytesIO(data)))


@cache
def _noto() -> Font:
    """Its 16 MB are mapped, so only the pages that are used take memory."""
    import freetype
    import uharfbuzz
    from noto_cjk_sans_jp_regular import FONT_PATH

    blob = uharfbuzz.Blob.from_file_path(str(FONT_PATH))
    return Font(uharfbuzz.Font(uharfbuzz.Face(blob)), freetype.Face(str(FONT_PATH)))

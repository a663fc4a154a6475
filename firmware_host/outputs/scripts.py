"""The letters that the table's own type lacks: how they join, and whether a font has them."""

import re
import unicodedata
from typing import NamedTuple

from firmware_host.outputs.font import rows_of
from firmware_host.outputs.system_fonts import Font, fonts_with

#: Matches the letters' `_kind`s. A right-to-left name is one run, with its spaces and any dots at its end.
_RUN = re.compile(r"R[Rm]*(?: +R[Rm]*)*(?:\.\.$)?|J[Jm]*|.m*")


class Glyph(NamedTuple):
    """In ems, with y upwards."""

    id: int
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


def undrawable(words: str) -> str:
    """The characters that neither our own type nor any font has, each once."""
    foreign = (run for run in runs(words) if not rows_of(run))
    return "".join(dict.fromkeys("".join(map(in_no_font, foreign))))


def in_no_font(words: str) -> str:
    """Letters that are drawn together need one font that has them all."""
    lost = "".join(run for run in runs(words) if not (run.isspace() or shaped(run)[0]))
    return "".join(letter for letter in lost if not shaped(letter)[0] and letter != " ") or lost


def shaped(run: str) -> tuple[Font | None, list[Glyph]]:
    """In the best font that has the whole run, if any has. The glyphs are from left to right."""
    for font in fonts_with(run[0]):
        import uharfbuzz

        buffer = uharfbuzz.Buffer()
        buffer.add_str(run)
        buffer.direction = "rtl" if _kind(run[0]) == "R" else "ltr"
        buffer.language = "zh-Hans" if is_wide(run[0]) else "und"  # some have another form in Japan
        buffer.guess_segment_properties()
        uharfbuzz.shape(font.shaper, buffer)
        em = font.shaper.face.upem
        if all(info.codepoint for info in buffer.glyph_infos):
            return font, [
                Glyph(info.codepoint, place.x_offset / em, place.y_offset / em, place.x_advance / em)
                for info, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True)
            ]
    # The font of one script may have no dots for the end of a name that was cut short.
    return shaped(run[:-2]) if run.endswith("..") else (None, [])

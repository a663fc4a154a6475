"""The screens' font, in font.txt: capitals 9 high, small letters 7, and 2 more below the line."""

import unicodedata
from collections.abc import Sequence
from pathlib import Path

from firmware_host.model.view import side_by_side

CAP_HEIGHT, HEIGHT = 9, 11

# Each block of the file is a line of letters, with their drawings below them.
_BLOCKS = Path(__file__).with_name("font.txt").read_text("utf-8").split("\n\n")
GLYPHS = {letter: glyph for block in _BLOCKS for letter, glyph in side_by_side(*block.split("\n", 1)).items()}

#: By combining characters: what goes above a letter. The pairs are Vietnamese.
_ACCENTS = {
    "\u0300": ".#... ..#..",
    "\u0301": "...#. ..#..",
    "\u0302": "..#.. .#.#.",
    "\u0303": ".##.# #..#.",
    "\u0306": "#...# .###.",
    "\u0308": "#...#",
    "\u0309": ".##.. ...#. ..#..",
    "\u030a": ".###. .#.#.",
    "\u030c": ".#.#. ..#..",
    "\u0302\u0300": ".....#. ..#...# .#.#...",
    "\u0302\u0301": "......# ..#..#. .#.#...",
    "\u0302\u0303": ".##.# #..#. ..#.. .#.#.",
    "\u0302\u0309": "....##. ..#...# .#.#.#.",
    "\u0306\u0300": "..#.. #...# .###.",
    "\u0306\u0301": "...#. #.#.# .###.",
    "\u0306\u0303": ".##.# #..#. #...# .###.",
    "\u0306\u0309": ".##.. #.#.# .###.",
}
_HORN, _DOT_BELOW = "\u031b", "\u0323"
_LOWEST_LETTER = 5  # rows


def rows_of(letter: str) -> Sequence[str] | None:
    if letter in GLYPHS:
        return GLYPHS[letter].rows
    parts = unicodedata.normalize("NFD", letter)
    base, above = parts[0], parts[1:].replace(_HORN, "").replace(_DOT_BELOW, "")
    if not (base.isalpha() and base in GLYPHS) or (above and above not in _ACCENTS):
        return None
    rows, accent = GLYPHS[base].rows, _ACCENTS.get(above, "").split()
    body = [row for row in rows[2 * (base in "ij" and bool(accent)) : CAP_HEIGHT] if "#" in row or not accent]
    # The letter gives up rows that repeat, to make room above it.
    while accent and len(body) > max(_LOWEST_LETTER, CAP_HEIGHT - len(accent) - 1):
        del body[next((at for at in range(1, len(body)) if body[at] == body[at - 1]), 1)]
    rows = (*accent, *["."] * (CAP_HEIGHT - len(accent) - len(body)), *body, *rows[CAP_HEIGHT:])
    width = max(map(len, rows))
    lines = [row.center(width, ".") for row in rows]
    if _DOT_BELOW in parts:
        lines[-1] = "#".center(width, ".") if "#" not in lines[-1] else lines[-1] + ".#"
    if _HORN in parts:
        top = CAP_HEIGHT - sum("#" in row for row in body)
        for at, horn in zip((top - 1, top) if top else (0, 1), (".#", "#."), strict=True):
            lines[at] += horn
    return lines

"""Turns a font's outlines into dots."""

import threading
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

from firmware_host.outputs.scripts import Glyph, is_joined, shaped
from firmware_host.outputs.system_fonts import Font

Dots = set[tuple[int, int]]

_SHIFTS = (-0.5, -0.25, 0, 0.25)  # of a dot
_LIT = 105  # of 255. Less than half, so that a thin stroke does not break

_one_at_a_time = threading.Lock()  # a face holds one glyph


def dots_of(run: str, em: float) -> Dots:
    """Row 0 is the first below the line. What no font has is a box."""
    font, glyphs = shaped(run)
    if not font:
        return _box(em)
    if len(run) == 1 and not is_joined(run):
        return _hinted(font, run, em)
    return min((_fitted(font, glyphs, em, up) for up in _SHIFTS), key=lambda drawn: drawn[0])[1]


def _box(em: float) -> Dots:
    right, top = round(em / 2), -round(em * 0.75)
    return {(x, y) for x in range(right + 1) for y in range(top, 0) if x in (0, right) or y in (top, -1)}


def _hinted(font: Font, letter: str, em: float) -> Dots:
    """As the font's maker fitted it to the dots. Pillow can do this for a letter, but not for a glyph."""
    side = round(3 * em)
    image, left, line = Image.new("1", (side, side)), side // 3, 2 * side // 3
    try:
        with _one_at_a_time:
            ImageDraw.Draw(image).text((left, line), letter, 255, _sized(font, em), anchor="ls")
    except OSError:  # the file is damaged
        return _box(em)
    return {(at % side - left, at // side - line) for at, lit in enumerate(image.tobytes("raw", "L")) if lit}


@lru_cache(maxsize=8)
def _sized(font: Font, em: float) -> ImageFont.FreeTypeFont:
    return ImageFont.FreeTypeFont(font.file, em, font.face, layout_engine=ImageFont.Layout.BASIC)


def _fitted(font: Font, glyphs: list[Glyph], em: float, up: float) -> tuple[int, Dots]:
    """Each glyph is shifted to where it covers the fewest dots by half. Returns that blur, and the dots."""
    blur, dots, pen = 0, Dots(), 0.0
    for glyph in glyphs:
        x, y = (pen + glyph.x) * em, glyph.y * em + up
        tries = (_covered(font, glyph.id, em, x + shift, y) for shift in _SHIFTS)
        its_blur, its_dots = min(tries, key=lambda drawn: drawn[0])
        blur, dots, pen = blur + its_blur, dots | its_dots, pen + glyph.advance
    return blur, dots


def _covered(font: Font, glyph: int, em: float, x: float, y: float) -> tuple[int, Dots]:
    import uharfbuzz

    raster, scale = uharfbuzz.RasterDraw(), em / font.shaper.face.upem
    raster.transform = (scale, 0, 0, scale, x, y)
    raster.draw_glyph(font.shaper, glyph)
    if not (image := raster.render()):
        return 0, set()
    shades, box = bytes(image.buffer), image.extents
    lit = (divmod(at, box.stride) for at, shade in enumerate(shades) if shade > _LIT)
    dots = {(box.x_origin + across, -1 - box.y_origin - above) for above, across in lit}
    return sum(min(shade, 255 - shade) for shade in shades), dots


def squeezed(dots: Dots, most: int) -> Dots:
    """Drops the rows most like their neighbours, until `most` are left. The foot stays where it was."""
    if not dots:
        return dots
    top, foot = min(y for _, y in dots), max(y for _, y in dots)
    rows = [{x for x, y in dots if y == row} for row in range(top, foot + 1)]

    def loss(at: int) -> int:
        above, this, below = [set(), *rows, set()][at : at + 3]
        return 4 * len((this ^ above) & (this ^ below)) + min(len(this ^ above), len(this ^ below))

    while len(rows) > most:
        del rows[min(range(len(rows)), key=loss)]
    return {(x, y) for y, row in enumerate(rows, foot + 1 - len(rows)) for x in row}

"""Turns a font's outlines into dots."""

import threading

import freetype

from firmware_host.outputs.scripts import is_wide, shaped

Dots = set[tuple[int, int]]

_one_at_a_time = threading.Lock()  # a face holds one size and one glyph


def dots_of(run: str, em: float) -> Dots:
    """Row 0 is the first below the line."""
    # Noto's own hints keep its strokes apart best. FiraGO's leave some two dots thick.
    hints = freetype.FT_LOAD_NO_AUTOHINT if is_wide(run[0]) else freetype.FT_LOAD_FORCE_AUTOHINT
    dots: Dots = set()
    pen = 0
    with _one_at_a_time:
        font, glyphs = shaped(run)
        font.face.set_char_size(round(64 * em))
        for glyph in glyphs:
            font.face.load_glyph(glyph.id, freetype.FT_LOAD_RENDER | freetype.FT_LOAD_TARGET_MONO | hints)
            slot, bitmap = font.face.glyph, font.face.glyph.bitmap
            left, top = pen + slot.bitmap_left + round(glyph.x * em), -slot.bitmap_top - round(glyph.y * em)
            bits, pitch = bitmap.buffer, bitmap.pitch
            places = ((x, y) for y in range(bitmap.rows) for x in range(bitmap.width))
            dots |= {(left + x, top + y) for x, y in places if bits[y * pitch + x // 8] << x % 8 & 0x80}
            pen += round(slot.advance.x / 64) if glyph.advance else 0
    return dots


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

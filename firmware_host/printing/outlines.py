"""A name in a script that Helvetica lacks, drawn as shapes from the fonts that the screens use."""

from firmware_host.outputs.scripts import Glyph, runs, shaped
from firmware_host.outputs.system_fonts import Font
from firmware_host.printing.fonts import SMALLEST
from firmware_host.printing.sheets import INK, Pen, Sheets

_OVERLAPS_ARE_FILLED = 1
_WEIGHT = 0.03  # of an em, added to each stroke, so that it is as bold as the other names


def draw_name(sheets: Sheets, name: str, x: float, y: float, size: float, width: float) -> None:
    """Centred. Smaller if need be, and then cut short."""
    while (ems := sum(glyph.advance for _, glyph in _glyphs(name))) * SMALLEST > width:
        name = name.removesuffix("..")[:-1].rstrip() + ".."
    size = min(size, width / (ems or 1))
    x -= ems * size / 2
    for font, glyph in _glyphs(name):
        em = font.shaper.face.upem
        with sheets.at(x + glyph.x * size, y - glyph.y * size, scale=size / em):
            sheets.canvas.scale(1, -1)
            sheets.use(Pen(INK, _WEIGHT * em, fill=INK))
            _trace(sheets, font, glyph)
        x += glyph.advance * size


def _glyphs(name: str) -> list[tuple[Font, Glyph]]:
    return [(font, glyph) for font, glyphs in map(shaped, runs(name)) if font for glyph in glyphs]


def _trace(sheets: Sheets, font: Font, glyph: Glyph) -> None:
    import uharfbuzz

    path, pen = sheets.canvas.beginPath(), uharfbuzz.DrawFuncs()
    pen.set_move_to_func(lambda x, y, _: path.moveTo(x, y))
    pen.set_line_to_func(lambda x, y, _: path.lineTo(x, y))
    pen.set_cubic_to_func(lambda *points: path.curveTo(*points[:6]))  # HarfBuzz makes every curve one
    pen.set_close_path_func(lambda _: path.close())
    font.shaper.draw_glyph(glyph.id, pen, None)
    if path.getCode():  # a space has none
        sheets.canvas.drawPath(path, stroke=True, fill=True, fillMode=_OVERLAPS_ARE_FILLED)

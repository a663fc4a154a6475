"""The revolver's parts, each apart, and how they go together. All of it comes from wiring/."""

from firmware_host.printing import prose
from firmware_host.printing.art import SvgDrawing
from firmware_host.printing.fonts import BOLD
from firmware_host.printing.sheets import GREY, RED, Sheets

#: By its id in the drawing: where a part's top left corner goes, and what it is made of.
PARTS = {
    "plate": (7, 26, "plywood. Cut out the two white holes"),
    "hammer": (112, 97, "plywood"),
    "latch": (155, 97, "plywood"),
    "cover": (7, 158, "plywood or card"),
    "post": (150, 158, "plywood"),
    "flag": (116, 220, "this paper"),
    "staff": (7, 232, "a wooden stirrer"),
}
_WARNING = "It is a toy. Never attach anything that fires."
_HOW = "Glue each pattern down, and cut round it. Drill the black dots. Dashes show where another part goes."


def revolver(paper: str) -> bytes:
    drawing, sheets = prose.shipped("wiring", "revolver.svg"), Sheets("the revolver", paper)
    with sheets.sheet():
        _heading(sheets, "The revolver's parts")
        sheets.text(_HOW, 0, 13, 3.2)
        for name, (x, y, material) in PARTS.items():
            sheets.text(name, x, y - 5.5, 3.6, BOLD)
            sheets.text(material, x, y - 2, 2.9, colour=GREY)
            _place(sheets, SvgDrawing(drawing, name), x, y)
    with sheets.sheet():
        _heading(sheets, "At rest, with its cover off")
        _place(sheets, SvgDrawing(drawing, "at-rest"), 4, 11)
        steps = prose.shipped("wiring", "revolver.md").partition("## Making it\n")[2]
        top, width = 166, sheets.width / 2 - 3
        for side, column in enumerate(prose.in_columns(prose.blocks(steps, width, 8.2), sheets.height - top)):
            prose.draw(sheets, column, side * (width + 6), top)
    return sheets.pdf()


def _heading(sheets: Sheets, words: str) -> None:
    sheets.text(words, 0, 6.5, 7, BOLD)
    sheets.text(_WARNING, 120, 6.5, 3.6, BOLD, RED, within=sheets.width - 120)


def _place(sheets: Sheets, picture: SvgDrawing, x: float, y: float) -> None:
    left, top, _, _ = picture.bounds()
    with sheets.at(x - left, y - top):
        picture.draw(sheets)

"""The card with the QR code that lets a phone take a seat. Folded, it stands and faces both ways."""

from firmware_host.outputs.qr import qr_rows
from firmware_host.printing import prose
from firmware_host.printing.fonts import BOLD
from firmware_host.printing.sheets import GOLD, GREY, RED, Pen, Sheets

_WIDE, _FACE, _FLAP = 160.0, 88.0, 22.0
_CODE = 56.0
_STEPS = """
1. Join the same Wi-Fi as the table.
2. Scan the code with your phone's camera.
3. Take a seat. You need no app.
"""
_NOTE = """Cut it out, fold it on the dashed lines, and tape the flaps edge to edge. Anybody on your Wi-Fi who
sees the code can take a seat. Print it again if the table's address or the key for players changes."""


def join_card(address: str, paper: str) -> bytes:
    sheets = Sheets("the QR code for phones", paper)
    with sheets.sheet():
        for _ in sheets.grid((_WIDE, 2 * (_FACE + _FLAP)), 1, 1):
            for y in (-_FACE, 0, _FACE):
                sheets.line((-_WIDE / 2, y), (_WIDE / 2, y), Pen(GREY, dashes=(2, 2)))
            for turned in (0, 180):
                with sheets.at(0, 0, turned), sheets.at(-_WIDE / 2, 0):
                    _face(sheets, address)
        prose.draw(sheets, prose.blocks(_NOTE, _WIDE, 9), (sheets.width - _WIDE) / 2, 231)
    return sheets.pdf()


def _face(sheets: Sheets, address: str) -> None:
    sheets.box(3, 3, _WIDE - 6, _FACE - 6, Pen(RED, 0.8), radius=4)
    sheets.text("Liar's Table", 10, 22, 12.5, BOLD, RED)
    sheets.line((10, 27), (82, 27), Pen(GOLD, 0.6))
    sheets.text("Play on your phone", 10, 36, 6, BOLD)
    prose.draw(sheets, prose.blocks(_STEPS, 72, 11.5), 10, 41)
    sheets.text(address, _WIDE / 2, 80.5, 4.2, BOLD, centred=True, within=_WIDE - 16)
    rows = qr_rows(address)
    modules = sheets.canvas.beginPath()  # one path, so that no seam shows between them
    for y, row in enumerate(rows):
        for x in (x for x, module in enumerate(row) if module == "#"):
            modules.rect(x, y, 1, 1)
    with sheets.at(_WIDE - 12 - _CODE, 12, scale=_CODE / len(rows)):
        sheets.use(Pen(fill="#000000"))
        sheets.canvas.drawPath(modules, stroke=False, fill=True)

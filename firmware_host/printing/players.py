"""The players' page, from the manual."""

from firmware_host.printing import prose
from firmware_host.printing.fonts import BLACK
from firmware_host.printing.sheets import GOLD, Sheets

_TOP, _GUTTER = 15, 7
_POINTS = (10.5, 10, 9.5, 9, 8.5, 8)


def players_page(paper: str) -> bytes:
    title, _, text = prose.shipped("docs", "players.md").partition("\n")
    sheets = Sheets("the players' page", paper)
    width = (sheets.width - _GUTTER) / 2
    for points in _POINTS:  # the largest type that keeps it to one sheet
        columns = prose.in_columns(prose.blocks(text, width, points), sheets.height - _TOP)
        if len(columns) <= 2:
            break
    for first in range(0, len(columns), 2):
        with sheets.sheet():
            sheets.text(title.removeprefix("# "), 0, 8, 9, BLACK)
            sheets.line((0, 11.5), (sheets.width, 11.5), GOLD, 0.6)
            for side, column in enumerate(columns[first : first + 2]):
                prose.draw(sheets, column, side * (width + _GUTTER), _TOP)
    return sheets.pdf()
